//! The game's entry in the registry.

use super::game::{CAN_PLACE, ON_PLACE};
use super::setup;
use crate::rules::GameSpec;

pub const SPEC: GameSpec = GameSpec {
    name: "gomoku",
    hooks: &[ON_PLACE],
    api_2_hooks: &[],
    level_functions: &[],
    question: Some(CAN_PLACE),
    max_kind: 2,
    dealer_version: 1,
    setup: setup::read,
};
