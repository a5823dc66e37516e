//! Rebuilds the program when a file that it embeds is added or changed.

fn main() {
    for folder in ["campaigns", "docs/rules", "migrations", "scenarios"] {
        println!("cargo:rerun-if-changed={folder}");
    }
}
