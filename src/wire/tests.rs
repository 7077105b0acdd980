//! Links, and text that is not what it should be.
