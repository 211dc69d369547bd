use no_such_package::Thing;

fn main() {
    Thing::new();
}
