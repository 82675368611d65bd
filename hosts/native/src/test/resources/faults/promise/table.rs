/// Undefined: the caller passes an index that was promised not to come.
#[inline(never)]
pub fn is_small(index: u32) -> bool {
    unsafe { std::hint::assert_unchecked(index < 4) };
    index < 8
}
