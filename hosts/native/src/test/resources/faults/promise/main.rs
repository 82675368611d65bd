fn main() {
    println!("{}", table::is_small(std::hint::black_box(20)));
}
