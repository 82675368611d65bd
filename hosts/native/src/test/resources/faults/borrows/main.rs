mod cells;

fn main() {
    let mut cell = 0;
    let first = std::hint::black_box(&raw mut cell);
    let second = std::hint::black_box(first);
    println!("{}", unsafe { cells::exchange(&mut *first, &mut *second) });
}
