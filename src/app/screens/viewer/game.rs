//! The game in the viewer: its board, figures, cards and sounds.

use crate::app::board_zoom::BoardZoom;
use crate::app::context::Context;
use crate::app::game_sounds::GameSounds;
use crate::app::narration::Narrator;
use crate::app::screens::words;
use crate::app::ui::{Control, Role, Ui};
use crate::experts::Mistake;
use crate::model::{Action, Event, Player};
use crate::play::playback::Playback;
use crate::replay::{Occupant, Replay};
use crate::room::View;
use crate::scene::{GameLayout, GameScene, Motion, Pointers, Prose, Rect, draw_question};

/// Going on by more frames than this at once is a cut.
const MOST_ANIMATED: usize = 3;
/// Any faster, and the replay is silent.
const FASTEST_HEARD: f64 = 2.0;

#[derive(Default)]
pub struct ShownGame {
    zoom: BoardZoom,
    motion: Motion,
    sounds: GameSounds,
    narrator: Narrator,
    /// The frame that the animation has reached.
    animated: Option<usize>,
    /// Whom the board has been turned to face.
    turned_to: Option<Player>,
}

impl ShownGame {
    /// Shows the next of the replay's perspectives. Where it has only one, turns the board to the next player.
    pub fn change_view(&mut self, playback: &mut Playback) {
        let (rerun, all) = (playback.rerun(), playback.rerun().perspectives());
        let next = all.iter().cycle().skip_while(|&&other| other != rerun.perspective).nth(1);
        match next.and_then(|&next| rerun.seen_from(next)) {
            Some(other) => playback.change_to(other),
            None => self.turned_to = Some(self.bottom(playback).next_of(rerun.level.traits.players)),
        }
        self.motion.clear();
    }

    fn bottom(&self, playback: &Playback) -> Player {
        self.turned_to.unwrap_or_else(|| playback.rerun().facing())
    }

    /// A short way forward is animated. Any other move is a cut.
    pub fn animate(&mut self, playback: &Playback, ui: &mut Ui, context: &mut Context) {
        self.motion.reduced = context.settings.reduced_motion;
        let (frames, reached) = (&playback.rerun().frames, playback.index());
        let next = self.animated.replace(reached).map_or(0, |last| last + 1);
        if reached + 1 < next || reached >= next + MOST_ANIMATED {
            self.motion.clear();
        } else {
            for index in next..=reached {
                let (before, frame) = (&frames[index.saturating_sub(1)], &frames[index]);
                self.motion.follow(&before.view, &frame.view, ui.now);
                if playback.speed() <= FASTEST_HEARD {
                    self.sounds.follow(&frame.view.events, ui.now);
                    self.narrator.follow(ui, &playback.rerun().level, &before.view, &frame.view);
                }
            }
        }
        self.sounds.play_due(ui, context);
    }

    /// `mistake` is one that is about to be made.
    #[expect(clippy::too_many_arguments)]
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        context: &Context,
        area: Rect,
        shows_figures: bool,
        playback: &Playback,
        replay: &Replay,
        mistake: Option<Mistake>,
    ) {
        // A race may go on after this board has ended.
        let view =
            if playback.frame().view.is_over() { playback.frame().view.clone() } else { playback.view() };
        let level = &playback.rerun().level;
        let layout = shows_figures.then(|| GameLayout::new(&ui.canvas, area, level, &view, 0));
        let board = layout.as_ref().map_or(area.inset(6.0), |layout| layout.board);
        self.zoom.face(self.bottom(playback));
        let grid = self.zoom.grid(ui, level, &view, board, true, context.turns_boards);
        let pointers = Pointers {
            move_numbers: context.settings.move_numbers,
            is_turned: grid.zoom.is_turned,
            most_stars: Some(level.stars_on_offer(replay.is_assisted()).len()),
            ..pointers(ui, playback, mistake)
        };
        let scene = GameScene {
            level,
            view: &view,
            players: &Occupant::captions(&replay.players, ui.canvas.language),
            pointers: &pointers,
            motion: &self.motion,
            now: ui.now,
        };
        ui.disabled_widget("board", grid.cells, Control::new(Role::Grid, ui.text("spoken.board")));
        if !playback.playing || playback.speed() <= FASTEST_HEARD {
            self.narrator.narrate(ui, &scene, pointers.notice.clone());
        }
        self.narrator.mirror_board(ui, &scene, &grid, None);
        scene.draw_board(&mut ui.canvas, &grid);
        if let Some(layout) = &layout {
            scene.draw_hud(&mut ui.canvas, layout);
        }
        self.zoom.show_buttons(ui, &grid);
        scene.draw_overlay(&mut ui.canvas, &grid);
        if self.motion.is_busy(ui.now) || playback.playing && !ui.inert && scene.is_animated() {
            ui.redraw_in(0.0);
        }
        if let Some(question) = view.question.as_ref().filter(|_| ui.now >= self.motion.settles_at()) {
            ui.canvas.transcribe(question.text.get(ui.canvas.language), area, Prose::Figure, 0.0);
            ui.canvas.unspoken(|canvas| draw_question(canvas, question, area, next_answer(playback)));
        }
    }
}

fn pointers(ui: &Ui, playback: &Playback, mistake: Option<Mistake>) -> Pointers {
    let frame = playback.frame();
    let mut pointers = Pointers {
        last_move: frame.action.map(Action::without_choice),
        notice: notice(ui, playback, &frame.view),
        ..Pointers::default()
    };
    for event in &frame.view.events {
        if let Event::Hinted(shown) = event {
            pointers.hint = Some(*shown);
        }
    }
    if let Some(mistake) = mistake {
        pointers.hint = Some(mistake.better);
        pointers.blamed = mistake.played.cells();
        pointers.blamed.retain(|cell| !mistake.better.cells().contains(cell));
    }
    pointers
}

/// How a game for one ended, or else which of the script's buttons was just pressed.
fn notice(ui: &Ui, playback: &Playback, view: &View) -> Option<String> {
    let language = ui.canvas.language;
    if view.is_over() {
        let level = &playback.rerun().level;
        let result = words::result(language, &level.sides, view.status(), view.winners());
        let is_alone = level.traits.is_solo();
        return is_alone.then(|| format!("{result} · {}", words::reason(language, &level.sides, view)));
    }
    let Action::Press(id, _) = playback.frame().action? else { return None };
    Some(ui.fill("viewer.pressed", &[&view.button(id)?.name.get(language)]))
}

/// The answer that the player gave to the question that is showing.
fn next_answer(playback: &Playback) -> Option<u8> {
    match playback.rerun().frames.get(playback.index() + 1)?.action? {
        Action::Answer(number) => Some(number),
        _ => None,
    }
}
