//! Sparks, shards, smoke and confetti. Where each bit is follows from its number and the progress.

use std::f32::consts::TAU;

use crate::scene::easing::{come_and_go, ease_out};
use crate::scene::motion::Particles;
use crate::scene::{Canvas, Color, Icon, Point, Rect};

const FIRE: [Color; 3] = [Color::hex(0xf2452c), Color::hex(0xff9a1f), Color::hex(0xfff0a0)];
const PARTY: [u32; 6] = [0xff5d7a, 0xffc02e, 0x3ccf8e, 0x3fa9ff, 0xb07cff, 0xff8a1f];

/// `place` only makes one cell's particles differ from another's.
pub fn draw(canvas: &mut Canvas, kind: Particles, cell: Rect, place: Point, progress: f32) {
    let seed = (place.x * 97.0 + place.y * 389.0) as u32;
    match kind {
        Particles::Sparks => draw_stars(canvas, cell, seed, 7, 0.95, progress),
        Particles::Burst => {
            draw_shock_ring(canvas, cell, 2.4, Color::GOLD.lighter(0.4), progress);
            draw_stars(canvas, cell, seed, 12, 1.6, progress);
        }
        Particles::Blast => draw_blast(canvas, cell, seed, progress),
        Particles::Shards => draw_shards(canvas, cell, seed, progress),
    }
}

/// A number from 0 to 1 that looks random, and is always the same for the same arguments.
fn noise(seed: u32, bit: u32, aspect: u32) -> f32 {
    let mixed =
        (seed.wrapping_mul(7919) ^ bit.wrapping_mul(104_729) ^ aspect.wrapping_mul(15_485_863)) as f32;
    ((mixed % 9973.0).sin() * 437.585).abs().fract()
}

fn flung(center: Point, angle: f32, reach: f32) -> Point {
    center.moved(angle.cos() * reach, angle.sin() * reach)
}

fn draw_stars(canvas: &mut Canvas, cell: Rect, seed: u32, count: u32, reach: f32, progress: f32) {
    let colors = [Color::GOLD, Color::WHITE, Color(canvas.theme.palette().link)];
    for bit in 0..count {
        let angle = TAU * (bit as f32 / count as f32 + noise(seed, 0, 0));
        let distance = cell.w * reach * ease_out(progress) * if bit % 2 == 0 { 1.0 } else { 0.7 };
        let icon = if bit % 3 == 1 { Icon::Sparkle } else { Icon::Star };
        let (center, zoom) = (flung(cell.center(), angle, distance), 1.0 - progress * progress);
        canvas.icon_turned(
            icon,
            center,
            cell.w * 0.36,
            zoom,
            angle + progress * 3.0,
            colors[bit as usize % 3],
        );
    }
}

fn draw_shock_ring(canvas: &mut Canvas, cell: Rect, widths: f32, color: Color, progress: f32) {
    let ring = cell.centered(cell.w * 2.0, cell.w * 2.0);
    let opacity = 1.0 - progress * 1.6;
    canvas.zoomed(
        cell.center(),
        widths / 2.0 * (0.2 + 0.8 * ease_out((progress * 1.6).min(1.0))),
        |canvas| {
            canvas.ring(ring, ring.w, cell.w * 0.1, color.faded(opacity));
        },
    );
}

fn draw_puff(canvas: &mut Canvas, center: Point, size: f32, zoom: f32, color: Color) {
    canvas.zoomed(center, zoom.max(0.0), |canvas| canvas.dot(center, size, color));
}

fn draw_blast(canvas: &mut Canvas, cell: Rect, seed: u32, progress: f32) {
    const PUFFS: u32 = 9;
    let (center, size) = (cell.center(), cell.w.max(40.0));
    let angle_of = |bit: u32| TAU * (bit as f32 + noise(seed, bit, 0) * 0.6) / PUFFS as f32;
    draw_shock_ring(canvas, cell.centered(size, size), 5.0, Color::WHITE, progress);
    for bit in 0..PUFFS {
        let distance = size * (0.7 + 0.5 * noise(seed, bit, 1)) * ease_out(progress);
        let place =
            flung(center, angle_of(bit) + 0.3, distance).moved(0.0, -size * 0.4 * progress * progress);
        let smoke = Color::hex(0x5d5563).lighter(0.5 * progress + 0.15 * noise(seed, bit, 2));
        draw_puff(canvas, place, size, 0.9 * (1.0 - progress.powi(3)), smoke);
    }
    let burning = (progress / 0.62).min(1.0);
    for (layer, color) in FIRE.into_iter().enumerate() {
        let share = 1.0 - 0.27 * layer as f32;
        let zoom = share * (0.5 + burning * (2.2 - 2.7 * burning));
        draw_puff(canvas, center, size, zoom * 1.6, color);
        for bit in 0..PUFFS {
            let distance = size * share * (0.55 + 0.35 * noise(seed, bit, 3)) * ease_out(burning);
            draw_puff(canvas, flung(center, angle_of(bit), distance), size, zoom * 0.85, color);
        }
    }
    for bit in 0..PUFFS {
        let place = flung(center, angle_of(bit), size * (1.6 + noise(seed, bit, 4)) * ease_out(progress));
        canvas.icon_turned(
            Icon::Sparkle,
            place,
            size * 0.4,
            1.0 - progress,
            angle_of(bit),
            FIRE[1 + bit as usize % 2],
        );
    }
}

/// With reduced motion, a blast is a picture that only fades.
pub fn draw_still_blast(canvas: &mut Canvas, cell: Rect, progress: f32) {
    for (layer, color) in FIRE.into_iter().enumerate() {
        let (size, color) = (cell.w * (1.5 - 0.4 * layer as f32), color.faded(come_and_go(progress)));
        for angle in [0.0, TAU / 8.0] {
            canvas.icon_turned(Icon::Sparkle, cell.center(), size, 1.0, angle, color);
        }
    }
}

fn draw_shards(canvas: &mut Canvas, cell: Rect, seed: u32, progress: f32) {
    canvas.rounded(cell, cell.w * 0.16, Color::hex(0xdff6ff).faded(0.9 - progress * 4.0));
    for bit in 0..9 {
        // They start as the nine parts of the sheet, spring apart, and fall.
        let (across, down) = ((bit % 3) as f32 - 1.0, (bit / 3) as f32 - 1.0);
        let spread = 0.3 + (0.35 + 0.5 * noise(seed, bit, 0)) * ease_out(progress);
        let drop = 1.5 * progress * progress - 0.35 * progress;
        let center = cell.center().moved(across * spread * cell.w, (down * spread * 0.8 + drop) * cell.h);
        let angle = TAU * noise(seed, bit, 1) + (noise(seed, bit, 2) - 0.5) * 7.0 * progress;
        let zoom = (0.7 + 0.4 * noise(seed, bit, 3)) * (1.0 - progress.powi(3));
        canvas.icon_turned(Icon::Shard, center, cell.w * 0.46, zoom, angle, Color::hex(0x3f9fe0));
        canvas.icon_turned(Icon::Shard, center, cell.w * 0.46, zoom * 0.8, angle, Color::hex(0xd5f3ff));
    }
}

/// Shot up from both bottom corners, and then fluttering down.
pub fn draw_confetti(canvas: &mut Canvas, progress: f32) {
    let bounds = canvas.bounds();
    for bit in 0..110 {
        let late = 0.15 * noise(1, bit, 0);
        let age = (progress - late) / (1.0 - late);
        if age <= 0.0 {
            continue;
        }
        let thrown = 1.0 - (1.0 - age).powi(6);
        let inward = (0.03 + 0.62 * noise(1, bit, 1)) * thrown + 0.012 * (age * 14.0 + bit as f32).sin();
        let height = (0.4 + 0.7 * noise(1, bit, 2)) * thrown - 0.55 * age * age;
        let center = bounds.at(if bit % 2 == 0 { inward } else { 1.0 - inward }, 1.0 - height);
        let (icon, size) = if bit % 5 == 0 { (Icon::Star, 20.0) } else { (Icon::Shard, 17.0) };
        let angle = TAU * noise(1, bit, 3) + (noise(1, bit, 4) - 0.5) * 22.0 * age;
        let zoom = ((1.0 - age) * 5.0).min(1.0) * (0.85 + 0.15 * (age * 30.0 + bit as f32).sin());
        canvas.icon_turned(
            icon,
            center,
            size,
            zoom,
            angle,
            Color::hex(PARTY[bit as usize / 2 % PARTY.len()]),
        );
    }
}
