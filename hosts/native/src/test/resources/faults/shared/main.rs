fn main() {
    let mut cell = 2;
    let raw = std::hint::black_box(&raw mut cell);
    println!("{}", peek::peek(unsafe { &*std::hint::black_box(raw) }, raw));
}
