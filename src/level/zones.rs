//! The level key `zones`.

use super::{Keys, Value, places};
use crate::model::{Player, SeenBy, Site, Zone, ZoneShape};
use crate::problem::did_you_mean;

const MAX_ZONES: usize = 16;
const MAX_ID_CHARS: usize = 24;
const FIELDS: [&str; 8] = ["id", "name", "size", "shape", "owner", "seen_by", "span", "at"];
const SHAPES: [(&str, ZoneShape); 4] = [
    ("row", ZoneShape::Row),
    ("fan", ZoneShape::Fan),
    ("column", ZoneShape::Column),
    ("pile", ZoneShape::Pile),
];
const VIEWERS: [(&str, SeenBy); 3] =
    [("all", SeenBy::All), ("owner", SeenBy::Owner), ("nobody", SeenBy::Nobody)];
/// In cells, for a fan or a column.
const USUAL_SPAN: u8 = 4;

/// `seats` says where each player sits, if the board turns.
pub fn read(keys: &mut Keys, players: u8, seats: &[u16]) -> Vec<Zone> {
    let entries =
        keys.parse("zones", |value| value.each_record("zone", MAX_ZONES, |entry| Ok(entry.clone())));
    let mut zones: Vec<Zone> = Vec::new();
    for (number, entry) in (1..).zip(entries.unwrap_or_default()) {
        let is_taken = |new: &Zone| zones.iter().any(|zone| zone.id == new.id);
        let read = parse(&entry, players, seats).and_then(|new| {
            if new.iter().any(is_taken) { Err("an earlier zone has the same `id`".into()) } else { Ok(new) }
        });
        match read {
            Ok(new) => zones.extend(new),
            Err(cause) => {
                keys.fail("zones", format!("`zones` cannot be read: in zone {number}, {cause}")).row_text =
                    entry.field("id").map(Value::describe);
            }
        }
    }
    zones
}

/// One zone, or one for each player.
fn parse(entry: &Value, players: u8, seats: &[u16]) -> Result<Vec<Zone>, String> {
    entry.allow_only(&FIELDS)?;
    let id = match entry.field("id") {
        Some(Value::String(id)) if (1..=MAX_ID_CHARS).contains(&id.chars().count()) => id,
        _ => {
            return Err(format!(
                "it needs an `id` such as \"hand\", within the limit of {MAX_ID_CHARS} characters"
            ));
        }
    };
    let size = count(entry, "size")?.ok_or("it needs a `size`: the most tiles that it holds")?;
    let shape = word(entry, "shape", &SHAPES)?.unwrap_or(ZoneShape::Row);
    let owners = owners(entry, players)?;
    let is_owned = entry.field("owner").is_some();
    let is_hand = is_owned && shape == ZoneShape::Fan;
    let seen_by =
        word(entry, "seen_by", &VIEWERS)?.unwrap_or(if is_hand { SeenBy::Owner } else { SeenBy::All });
    if seen_by == SeenBy::Owner && !is_owned {
        return Err("`seen_by = \"owner\"` needs an `owner`".into());
    }
    let name = entry.field("name").map(|_| entry.name_or(id)).transpose()?;
    let span = count(entry, "span")?.unwrap_or(if shape == ZoneShape::Row { size } else { USUAL_SPAN });
    let zone = |&owner: &Option<Player>| {
        let site =
            entry.field("at").map(|at| site(at, owner.filter(|_| owners.len() > 1), seats)).transpose()?;
        Ok(Zone { id: id.clone(), name: name.clone(), size, shape, owner, seen_by, span, site })
    };
    owners.iter().map(zone).collect()
}

fn owners(entry: &Value, players: u8) -> Result<Vec<Option<Player>>, String> {
    let Some(owner) = entry.field("owner") else { return Ok(vec![None]) };
    if *owner == Value::String("each".into()) {
        return Ok(Player::all(players).map(Some).collect());
    }
    match Player::all(players).find(|player| owner.integer() == Some(player.number().into())) {
        Some(player) => Ok(vec![Some(player)]),
        None => Err(format!("`owner` is \"each\" or a player from 1 to {players}, not {}", owner.describe())),
    }
}

/// `one_of_several` is the owner, if each player has this zone.
fn site(at: &Value, one_of_several: Option<Player>, seats: &[u16]) -> Result<Site, String> {
    let player = one_of_several.unwrap_or(Player::FIRST);
    let (at, turn) = match at {
        Value::List(each) if matches!(each.first(), Some(Value::List(_))) => {
            let own = each.get(player.index());
            (own.ok_or(format!("`at` has no position for player {}", player.number()))?, 0)
        }
        _ if one_of_several.is_none() => (at, 0),
        _ => (
            at,
            *seats.get(player.index()).ok_or("`at` needs a position for each player, or the key `facing`")?,
        ),
    };
    Ok(Site { first: places::spot(at)?, turn })
}

fn count(entry: &Value, field: &str) -> Result<Option<u8>, String> {
    let Some(value) = entry.field(field) else { return Ok(None) };
    match value.integer().and_then(|count| u8::try_from(count).ok()) {
        Some(count @ 1..=Zone::MAX_SIZE) => Ok(Some(count)),
        _ => Err(format!("`{field}` is from 1 to the limit of {}, not {}", Zone::MAX_SIZE, value.describe())),
    }
}

fn word<T: Copy>(entry: &Value, field: &str, options: &[(&str, T)]) -> Result<Option<T>, String> {
    let Some(value) = entry.field(field) else { return Ok(None) };
    let given = value.wording().unwrap_or_default();
    if let Some(&(_, option)) = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)) {
        return Ok(Some(option));
    }
    let names: Vec<_> = options.iter().map(|(name, _)| *name).collect();
    let help =
        did_you_mean(&given, names.iter().copied()).map(|help| format!("; {help}")).unwrap_or_default();
    Err(format!("`{field}` is one of {}, not {}{help}", names.join(", "), value.describe()))
}
