/// Undefined: what the shared reference leads to is changed.
#[inline(never)]
pub fn peek(seen: &i32, raw: *mut i32) -> i32 {
    let before = *seen;
    unsafe { *raw = 9 };
    let after = *seen;
    after.wrapping_sub(before)
}
