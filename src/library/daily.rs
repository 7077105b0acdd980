//! The daily board: one deal for each date in UTC, with a twist for each weekday.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::catalog::builtin_level;
use crate::content::Script;
use crate::level::LevelOption;
use crate::text::Text;

pub const DAILY_ID: &str = "free/daily";
/// The level's option that names each twist. The window leaves it unset, so the level goes by its seed.
const WEEKDAY_OPTION: &str = "weekday";
/// The ids of that option's choices.
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

pub fn level() -> Script {
    builtin_level(DAILY_ID).expect("the daily level is built in and tested")
}

/// The day turns at midnight UTC, so that everyone has the same board.
pub fn day_at(instant: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(instant).date()
}

/// Until the day turns, rounded up.
pub fn seconds_left(instant: Timestamp) -> i64 {
    const DAY: i64 = 24 * 60 * 60;
    DAY - instant.as_second().rem_euclid(DAY)
}

/// The date as the number `YYYYMMDD`.
pub fn seed_of(day: Date) -> u64 {
    u64::from(day.year().unsigned_abs()) * 10_000 + day.month() as u64 * 100 + day.day() as u64
}

/// `None` for a seed that is not a date.
pub fn day_of(seed: u64) -> Option<Date> {
    Date::new(i16::try_from(seed / 10_000).ok()?, (seed / 100 % 100) as i8, (seed % 100) as i8).ok()
}

pub fn is_weekday_option(level_id: &str, option_id: &str) -> bool {
    level_id == DAILY_ID && option_id == WEEKDAY_OPTION
}

/// The name of the twist that is played on `day`, among the daily level's `options`.
pub fn twist(options: &[LevelOption], day: Date) -> Option<&Text> {
    let weekday = WEEKDAYS[day.weekday().to_monday_zero_offset() as usize];
    let option = options.iter().find(|option| option.id == WEEKDAY_OPTION)?;
    option.choices.iter().find(|choice| choice.id == weekday).map(|choice| &choice.name)
}

/// How many days in a row have been won, up to today. A streak stands until today is over.
pub fn streak(won: &BTreeSet<Date>, today: Date) -> usize {
    let last = if won.contains(&today) { Ok(today) } else { today.yesterday() };
    last.map_or(0, |last| run_ending_on(won, last))
}

pub fn longest_streak(won: &BTreeSet<Date>) -> usize {
    let ends_a_run = |day: &&Date| day.tomorrow().map_or(true, |next| !won.contains(&next));
    won.iter().filter(ends_a_run).map(|&last| run_ending_on(won, last)).max().unwrap_or(0)
}

fn run_ending_on(won: &BTreeSet<Date>, last: Date) -> usize {
    let going_back = std::iter::successors(Some(last), |day| day.yesterday().ok());
    going_back.take_while(|day| won.contains(day)).count()
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn the_day_turns_at_midnight_utc() {
        let seed = |instant: &str| seed_of(day_at(instant.parse().unwrap()));
        assert_eq!(seed("2031-03-10T07:59:59+08:00"), 20_310_309);
        assert_eq!(seed("2031-03-09T19:00:00-05:00"), 20_310_310);
    }

    #[test]
    fn only_a_seed_that_spells_a_date_has_a_day() {
        assert_eq!(day_of(20_320_229), Some(date(2032, 2, 29)));
        assert_eq!([20_310_229, 7, u64::MAX].map(day_of), [None; 3]);
    }

    #[test]
    fn a_streak_crosses_months_and_stands_until_today_is_over() {
        let won = BTreeSet::from(
            [(1, 1), (1, 2), (1, 3), (1, 31), (2, 1)].map(|(month, day)| date(2031, month, day)),
        );
        assert_eq!([1, 2, 3].map(|day| streak(&won, date(2031, 2, day))), [2, 2, 0]);
        assert_eq!((longest_streak(&won), longest_streak(&BTreeSet::new())), (3, 0));
    }
}
