//! The animated GIF. One palette serves every frame, and a frame holds only the pixels that changed.

use std::borrow::Cow;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::film::{Film, Pace};
use super::painter::{Painter, Region};
use super::progress::{Progress, cannot_encode};
use super::recording::Recording;
use crate::problem::Problem;

const PACE: Pace = Pace { shortest_gap: 0.42, longest_gap: 0.75, longest_film: 90.0, step: 0.04 };
/// Hundredths of a second on the last frame.
const HOLD: u16 = 200;
/// Bytes for a game of up to [`USUAL_BEATS`]. A longer game gets more, up to three times as much.
const BUDGET: usize = 2_800_000;
const USUAL_BEATS: usize = 80;
/// The index that leaves a pixel as it was. Every lower one is a colour.
const UNCHANGED: u8 = 255;

pub fn gif(recording: &Recording, progress: Progress) -> Result<Vec<u8>, Problem> {
    let film = Film::new(recording, 1.0, &PACE);
    let mut painter = Painter::new(film.size);
    let mut palette = Palette::of(&film, &mut painter, &|share| progress(share * 0.1))?;
    let (width, height) = (film.size.0 as u16, film.size.1 as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette.colors).map_err(cannot_encode)?;
    encoder.set_repeat(Repeat::Infinite).map_err(cannot_encode)?;

    painter.paint(&[]);
    let mut shown = vec![UNCHANGED; painter.pixels.len()];
    // A frame's delay is known only once the next has come.
    let mut waiting: Option<(f64, Frame)> = None;
    let budget = BUDGET * film.beats.len().clamp(USUAL_BEATS, 3 * USUAL_BEATS) / USUAL_BEATS;
    film.for_each_shot(budget, &|share| progress(0.1 + share * 0.9), |now, quads| {
        let regions = painter.paint(quads);
        if let Some(frame) = changes(&painter, &regions, &mut palette, &mut shown)
            && let Some((since, mut earlier)) = waiting.replace((now, frame))
        {
            earlier.delay = ((now - since) * 100.0).round() as u16;
            encoder.write_lzw_pre_encoded_frame(&earlier).map_err(cannot_encode)?;
        }
        Ok(encoder.get_ref().len() + waiting.as_ref().map_or(0, |(_, frame)| frame.buffer.len()))
    })?;
    if let Some((_, last)) = waiting {
        encoder.write_lzw_pre_encoded_frame(&Frame { delay: HOLD, ..last }).map_err(cannot_encode)?;
    }
    encoder.into_inner().map_err(cannot_encode)
}

/// The compressed frame that brings `shown` up to date, if anything has changed.
fn changes(
    painter: &Painter,
    regions: &[Region],
    palette: &mut Palette,
    shown: &mut [u8],
) -> Option<Frame<'static>> {
    let mut changed = Vec::new();
    let (mut left, mut top, mut right, mut bottom) = (painter.width, painter.height, 0, 0);
    for Region { columns, rows } in regions {
        for y in rows.clone() {
            for x in columns.clone() {
                let at = y * painter.width + x;
                let index = palette.index(painter.pixels[at], x, y);
                if std::mem::replace(&mut shown[at], index) != index {
                    changed.push((x, y, index));
                    (left, top, right, bottom) =
                        (left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1));
                }
            }
        }
    }
    let (width, height) = (right.checked_sub(left)?, bottom.checked_sub(top)?);
    let mut indices = vec![UNCHANGED; width * height];
    changed.into_iter().for_each(|(x, y, index)| indices[(y - top) * width + x - left] = index);
    let mut frame = Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: Cow::Owned(indices),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    Some(frame)
}

struct Palette {
    /// Red, green and blue for each index.
    colors: Vec<u8>,
    quantiser: NeuQuant,
    /// The index for each colour of seven bits a channel that has been asked for.
    known: Vec<u8>,
}

impl Palette {
    /// Learns from what changes through the film, so that links and sparks get colours of their own.
    fn of(film: &Film, painter: &mut Painter, progress: Progress) -> Result<Self, Problem> {
        const SHOTS: usize = 16;
        let (mut samples, mut taken) = (Vec::new(), 0);
        film.for_each_shot(SHOTS, progress, |_, quads| {
            for Region { columns, rows } in painter.paint(quads) {
                for y in rows.step_by(2) {
                    for &[red, green, blue] in
                        painter.pixels[y * painter.width..][columns.clone()].iter().step_by(2)
                    {
                        samples.push([red, green, blue, 255]);
                    }
                }
            }
            taken += 1;
            Ok(taken)
        })?;
        let quantiser = NeuQuant::new(1, UNCHANGED.into(), samples.as_flattened());
        let mut colors = quantiser.color_map_rgb();
        colors.resize(3 * 256, 0);
        Ok(Self { colors, quantiser, known: vec![UNCHANGED; 1 << 21] })
    }

    /// Dithered by position, not by spreading errors, so that what stands still stays the same.
    fn index(&mut self, [red, green, blue]: [u8; 3], x: usize, y: usize) -> u8 {
        const BAYER: [[i8; 4]; 4] = [[-4, 0, -3, 1], [2, -2, 3, -1], [-2, 2, -3, 1], [4, 0, 3, -1]];
        let nudge = |channel: u8| channel.saturating_add_signed(BAYER[y % 4][x % 4]) | 1;
        let (red, green, blue) = (nudge(red), nudge(green), nudge(blue));
        let known = &mut self.known
            [usize::from(red >> 1) << 14 | usize::from(green >> 1) << 7 | usize::from(blue >> 1)];
        if *known == UNCHANGED {
            *known = self.quantiser.index_of(&[red, green, blue, 255]) as u8;
        }
        *known
    }
}
