//! How each tile stands at one instant.

use fnv::FnvHashMap;

use super::animation::{Animation, Path, Visual};
use crate::model::Tile;
use crate::scene::easing::{ease_in_out, ease_out, pop_in, swell};
use crate::scene::place::Place;

#[derive(Clone, Copy)]
pub struct Pose<'a> {
    /// What to draw, which until the middle of a flip is the tile as it was.
    pub tile: &'a Tile,
    pub place: Place,
    pub zoom: f32,
    /// The share of its width that shows as it turns over.
    pub width: f32,
    /// From 0 to 1 as a new tile comes on.
    pub arrival: f32,
    /// It is on its way somewhere, and passes over the others.
    pub is_moving: bool,
    pub is_falling: bool,
}

/// The effects that are acting on each tile, with their progress.
pub struct Poses<'a>(FnvHashMap<u32, Acting<'a>>);

/// Where two effects of one sort meet, the later one counts.
#[derive(Default)]
struct Acting<'a> {
    glide: Option<(Place, Place, Path, f32)>,
    arrival: Option<f32>,
    change: Option<(&'a Tile, bool, f32)>,
}

impl<'a> Poses<'a> {
    pub fn at(effects: &'a [Animation], now: f64) -> Self {
        let mut tiles = FnvHashMap::<u32, Acting>::default();
        for effect in effects {
            let Some(progress) = effect.span.progress(now) else { continue };
            match &effect.visual {
                Visual::Glide { tile, from, to, path } => {
                    tiles.entry(*tile).or_default().glide = Some((*from, *to, *path, progress));
                }
                Visual::Arrive { tile } => tiles.entry(*tile).or_default().arrival = Some(progress),
                Visual::Change { was, merges } => {
                    tiles.entry(was.id).or_default().change = Some((was, *merges, progress));
                }
                _ => {}
            }
        }
        Self(tiles)
    }

    /// `place` is where the tile rests.
    pub fn of(&self, tile: &'a Tile, place: Place) -> Pose<'a> {
        let mut pose =
            Pose { tile, place, zoom: 1.0, width: 1.0, arrival: 1.0, is_moving: false, is_falling: false };
        let Some(acting) = self.0.get(&tile.id) else { return pose };
        if let Some((from, to, path, progress)) = acting.glide
            && to == pose.place
        {
            let share = match path {
                Path::Slide => ease_out(progress),
                Path::Hop => ease_in_out(progress),
                Path::Fall => fall(progress),
            };
            pose.place = from.toward(to, share);
            (pose.is_moving, pose.is_falling) = (true, path == Path::Fall);
            if path == Path::Hop {
                pose.zoom *= 1.0 + 0.16 * swell(progress);
            }
        }
        if let Some(progress) = acting.arrival {
            pose.arrival = progress;
            pose.zoom *= pop_in(progress);
        }
        match acting.change {
            Some((was, true, 0.0)) => pose.tile = was,
            Some((_, true, progress)) => pose.zoom *= 1.0 + 0.22 * swell(progress),
            Some((was, false, progress)) => {
                pose.tile = if progress < 0.5 { was } else { tile };
                pose.width = (progress * std::f32::consts::PI).cos().abs().max(0.06);
                pose.zoom *= 1.0 + 0.12 * swell(progress);
            }
            None => {}
        }
        pose
    }
}

/// Gathers speed, lands, and gives one small bounce.
fn fall(progress: f32) -> f32 {
    const LANDING: f32 = 0.72;
    if progress < LANDING {
        (progress / LANDING).powi(2)
    } else {
        1.0 - 0.04 * swell((progress - LANDING) / (1.0 - LANDING))
    }
}
