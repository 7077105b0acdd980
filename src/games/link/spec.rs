//! The game's entry in the registry.

use super::game::{CAN_MATCH, ON_MATCH, ON_SETTLE, SCORE_MATCH};
use super::{dealer, setup};
use crate::model::MAX_KINDS;
use crate::rules::{GameSpec, ON_CLEAR, ON_SHUFFLE, ON_STUCK};

pub const SPEC: GameSpec = GameSpec {
    name: "link",
    hooks: &[SCORE_MATCH, ON_MATCH, ON_SETTLE],
    api_2_hooks: &[ON_CLEAR, ON_STUCK, ON_SHUFFLE],
    level_functions: &[],
    question: Some(CAN_MATCH),
    max_kind: MAX_KINDS,
    dealer_version: dealer::VERSION,
    setup: setup::read,
};
