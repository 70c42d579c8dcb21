//! The picture, as HTML and SVG.
