use std::hint::black_box;

fn main() {
    let big = black_box(i32::MAX - 5);
    println!("{} {}", checks::twice(black_box(21)), checks::will_overflow(big));
}
