//! The methods that only show something. None of them changes the rules or a hash.

use super::arguments::Arguments;
use super::method::Impact::Shows;
use super::method::{Context, Method, Reply, done, failed};
use super::progress::{clamped, hud};
use crate::model::{Effect, Media, Meter, ScriptSound};

const MAX_METERS: usize = 3;

pub(super) const METHODS: &[Method] = &[
    Method::of_api_2("float", Shows, float),
    Method::of_api_2("callout", Shows, callout),
    Method::of_api_2("burst", Shows, burst),
    Method::of_api_2("shake", Shows, |call| show(call, Effect::Shake)),
    Method::of_api_2("sound", Shows, sound),
    Method::of_api_2("set_meter", Shows, set_meter),
];

fn show(call: &mut Context, effect: Effect) -> Reply {
    call.state.show(effect);
    done()
}

/// A place that is off the board shows nothing. It may well be one of the board before a `game:deal`.
fn show_at(call: &mut Context, effect: Option<Effect>) -> Reply {
    effect.map_or_else(done, |effect| show(call, effect))
}

fn float(call: &mut Context) -> Reply {
    let (place, text) = (call.arguments.place()?, call.arguments.text()?);
    let cell = place.filter(|&cell| call.state.board.get(cell).is_some());
    show_at(call, cell.map(|cell| Effect::Float { cell, text }))
}

fn burst(call: &mut Context) -> Reply {
    let cell = call.arguments.place()?.filter(|&cell| call.state.board.get(cell).is_some());
    show_at(call, cell.map(Effect::Burst))
}

fn callout(call: &mut Context) -> Reply {
    let (text, size) = (call.arguments.text()?, call.arguments.optional(Arguments::amount)?);
    let size = size.unwrap_or(2).clamp(1, Effect::MAX_SIZE.into()) as u8;
    show(call, Effect::Callout { text, size })
}

fn sound(call: &mut Context) -> Reply {
    let name =
        call.arguments.string("the name of a sound, such as \"match\", or the path of one in the pack")?;
    let highest = i64::from(Effect::MAX_PITCH);
    let pitch = call.arguments.optional(Arguments::amount)?.unwrap_or(0).clamp(-highest, highest) as i8;
    let sound = if Media::names_sound(&name) || name.contains(['/', '.']) {
        ScriptSound::File(call.caller.media.sound(&name).map_err(failed)?)
    } else {
        ScriptSound::Named(name)
    };
    show(call, Effect::Sound { sound, pitch })
}

fn set_meter(call: &mut Context) -> Reply {
    let (label, share) = (call.arguments.text()?, call.arguments.optional(Arguments::number)?);
    let set_at = call.state.now;
    let empty_at = call.arguments.optional(Arguments::millis)?.map(|millis| set_at + clamped(millis));
    let meters = &mut hud(call)?.meters;
    let index = meters.iter().position(|meter| meter.label.english() == label.english());
    let filled = share.map(|share| (share.clamp(0.0, 1.0) * f64::from(Meter::FULL)).round() as u16);
    match (index, filled.map(|filled| Meter { label, filled, set_at, empty_at })) {
        (Some(index), Some(meter)) => meters[index] = meter,
        (Some(index), None) => drop(meters.remove(index)),
        (None, Some(_)) if meters.len() == MAX_METERS => {
            return Err(format!("is past the limit of {MAX_METERS} meters").into());
        }
        (None, meter) => meters.extend(meter),
    }
    done()
}
