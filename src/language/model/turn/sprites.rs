//! How the objects of a game look.

/// `0xRRGGBB`.
pub type Rgb = u32;

/// Five rows of five pixels. One without a colour shows what lies under it.
pub type Sprite = [Option<Rgb>; 25];

#[derive(Debug)]
pub struct Sprites {
    /// The colour behind all the layers.
    pub backdrop: Rgb,
    /// In the order of the objects, from the first.
    pub of_objects: Vec<Sprite>,
}
