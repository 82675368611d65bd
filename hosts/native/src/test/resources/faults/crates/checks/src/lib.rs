#[inline(never)]
pub fn twice(x: i32) -> i32 {
    x.wrapping_mul(2)
}

/// Undefined: the sum overflows.
#[inline(never)]
pub fn will_overflow(x: i32) -> bool {
    unsafe { x.unchecked_add(100) < x }
}

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
