//! Curves that turn an even progress from 0 to 1 into a livelier one.

pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

pub fn ease_in_out(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// From 0 to 1, overshooting a little on the way.
pub fn pop_in(progress: f32) -> f32 {
    1.0 + (progress - 1.0).powi(2) * (2.7 * (progress - 1.0) + 1.7)
}

/// From 0 up to 1 and back down to 0.
pub fn swell(progress: f32) -> f32 {
    (progress * std::f32::consts::PI).sin().max(0.0)
}

/// The opacity of something that comes quickly, stays, and then goes.
pub fn come_and_go(progress: f32) -> f32 {
    (progress * 12.0).min((1.0 - progress) * 6.0).clamp(0.0, 1.0)
}
