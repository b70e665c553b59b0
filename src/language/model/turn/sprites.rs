//! How the objects of a game look.

/// `0xRRGGBB`.
pub type Rgb = u32;

/// Five rows of five pixels. One without a colour shows what lies under it.
pub type Sprite = [Option<Rgb>; 25];

#[derive(Debug)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts draw sprites"))]
pub struct Sprites {
    /// The colour behind all the layers.
    pub backdrop: Rgb,
    /// In the order of the objects, from the first.
    pub of_objects: Vec<Sprite>,
}
