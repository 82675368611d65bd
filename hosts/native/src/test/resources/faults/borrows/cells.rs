/// Undefined: the caller passes the same cell twice.
#[inline(never)]
pub fn exchange(to: &mut i32, from: &mut i32) -> i32 {
    *to = 5;
    *from = 7;
    *to
}
