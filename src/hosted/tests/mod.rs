//! Rooms with guests that reach them through text, and a clock that the test moves.
