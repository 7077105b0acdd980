//! What every picture of a replay starts from: its views, its size and its words.

use super::look::ExportLook;
use crate::level::{Look, Presentation};
use crate::model::{Player, Reason, Status};
use crate::problem::Problem;
use crate::replay::{Occupant, Replay};
use crate::room::{Moment, Perspective, Rerun, View};
use crate::scene::{
    Canvas, Color, Field, GameScene, Icon, Motion, Pointers, Rect, TextStyle, cut_field, field_width,
};

const VERDICT_SIZE: f32 = 21.0;
const SUMMARY_SIZE: f32 = 14.0;
const STAR: f32 = 32.0;

pub struct Recording<'a> {
    pub replay: &'a Replay,
    pub look: &'a ExportLook,
    pub rerun: Rerun,
    /// The last view, with the clock where the replay stopped.
    pub ending: View,
    /// Whom the board faces.
    pub bottom: Player,
    players: Vec<String>,
}

impl<'a> Recording<'a> {
    /// A replay that does not play to its end is refused, since half of it would pass for the whole.
    pub fn new(replay: &'a Replay, look: &'a ExportLook) -> Result<Self, Problem> {
        let mut rerun = Rerun::of(replay)?;
        if let Some(divergence) = rerun.divergence.take() {
            return Err(divergence);
        }
        if let Some(wanted) = look.perspective {
            rerun = seen_from(rerun, wanted)?;
        }
        let bottom =
            if let Some(Perspective::Player(player)) = look.perspective { player } else { rerun.facing() };
        let mut ending = rerun.last_view().clone();
        if !ending.is_over() {
            ending.now = rerun.duration;
        }
        let players = Occupant::captions(&replay.players, look.language);
        Ok(Self { replay, look, rerun, ending, bottom, players })
    }

    pub fn frames(&self) -> &[Moment] {
        &self.rerun.frames
    }

    pub fn level(&self) -> &Presentation {
        &self.rerun.level
    }

    pub fn is_for_two(&self) -> bool {
        !self.level().traits.is_solo()
    }

    /// A width and height that suit the board's shape. A large board gets more pixels.
    pub fn size(&self, scale: f32) -> (u32, u32) {
        // A script may deal boards of several sizes.
        let boards = || self.frames().iter().map(|frame| &frame.view.board);
        let rows = f32::from(boards().map(|board| board.rows()).max().unwrap_or(1)) + 1.0;
        let cols = f32::from(boards().map(|board| board.cols()).max().unwrap_or(1)) + 1.0;
        let (width, cell) = if self.is_for_two() {
            (880.0, 570.0 / rows.max(cols))
        } else {
            let aspect =
                if self.level().traits.look == Look::Tiles { self.look.theme.tile_aspect() } else { 1.0 };
            let cell = 470.0 * aspect / rows;
            let width = (cell.min(72.0) * cols + 24.0).clamp(800.0, 1040.0);
            (width, cell.min((width - 24.0) / cols))
        };
        let scale = scale.max((30.0 / cell).min(2.0));
        let width = width + self.rerun.race.as_ref().map_or(0.0, |race| field_width(race.record.names.len()));
        ((width * scale) as u32, (600.0 * scale) as u32)
    }

    pub fn canvas(&self, (width, height): (u32, u32)) -> Canvas {
        Canvas::new(width, height, self.look.theme.clone(), self.look.language)
    }

    pub fn scene<'b>(
        &'b self,
        view: &'b View,
        pointers: &'b Pointers,
        motion: &'b Motion,
        now: f64,
    ) -> GameScene<'b> {
        GameScene { level: &self.rerun.level, view, players: &self.players, pointers, motion, now }
    }

    /// Draws the backdrop, and in a race the other boards as they were at `view`, or with `None`, at the end.
    /// Returns the room that is left for the game.
    pub fn draw_setting(&self, canvas: &mut Canvas, view: Option<&View>) -> Rect {
        canvas.backdrop(self.level().backdrop.as_deref());
        let mut area = canvas.bounds();
        if let Some(race) = &self.rerun.race {
            let time = view.map_or(race.record.length, |view| race.race_time(view.number, view.now));
            let field = Field::recorded(race, self.level(), time, self.look.language);
            field.draw(canvas, cut_field(&mut area, field.entrants.len()));
        }
        area
    }

    pub fn title(&self) -> &str {
        self.rerun.level.name.get(self.look.language)
    }

    /// In UTC, so that an export does not tell where it was made.
    pub fn date(&self) -> String {
        jiff::Timestamp::from_second(self.replay.date).unwrap_or_default().strftime("%Y-%m-%d").to_string()
    }

    pub fn verdict(&self) -> String {
        let language = self.look.language;
        if let Some(race) = self.replay.race.as_ref().filter(|race| race.is_over) {
            return race.verdict(language);
        }
        let Some(outcome) = &self.ending.outcome else { return language.say("result.playing") };
        let victory = self.level().sides.victory(self.ending.winners(), language);
        victory.unwrap_or_else(|| match (outcome.status(), outcome.reason()) {
            (Status::Drawn, _) => language.say("result.drawn"),
            (Status::Won, Reason::Script(None)) => language.say("export.solved"),
            (Status::Won, Reason::Cleared) => language.say("export.cleared"),
            (_, reason) => reason.sentence(language),
        })
    }

    /// The figures that sum the game up, on one line.
    pub fn summary(&self) -> String {
        let (language, view) = (self.look.language, &self.ending);
        if self.level().traits.has_score && !self.is_for_two() {
            language.fill("export.summary_score", &[&view.score, &view.now, &self.replay.seed])
        } else {
            language.fill("export.summary_moves", &[&view.moves, &view.now])
        }
    }

    /// What [`Self::draw_result`] needs, within the narrowest picture.
    pub fn result_width(&self) -> f32 {
        let width = |text: String, size| TextStyle::new(size, Color::BLACK).width(&text);
        let words = width(self.verdict(), VERDICT_SIZE).max(width(self.summary(), SUMMARY_SIZE));
        (words + 110.0 + STAR * self.star_count() as f32).min(740.0)
    }

    fn star_count(&self) -> usize {
        self.rerun.level.stars_on_offer(false).len().min(5)
    }

    /// A card with the verdict, the summary and the stars earned.
    pub fn draw_result(&self, canvas: &mut Canvas, card: Rect) {
        canvas.card(card, 18.0);
        let mut row = card.centered(card.w - 36.0, 48.0);
        let (icon, color) = match self.ending.status() {
            Status::Won => (Icon::Trophy, Color::GOLD.darker(0.08)),
            Status::Lost | Status::Drawn => (Icon::Flag, canvas.soft_ink()),
            Status::Playing => (Icon::Pause, canvas.soft_ink()),
        };
        canvas.icon(icon, row.cut_left(40.0).center(), 38.0, color);
        row.cut_left(14.0);
        for star in (0..self.star_count()).rev() {
            let earned = star
                < self.rerun.level.stars_kept(
                    self.ending.status(),
                    self.ending.score,
                    self.replay.is_assisted(),
                );
            let color = if earned { Color::GOLD } else { canvas.ink().faded(0.15) };
            canvas.icon(Icon::Star, row.cut_right(STAR).center(), 30.0, color);
        }
        canvas.text(&self.verdict(), row.cut_top(28.0), TextStyle::new(VERDICT_SIZE, canvas.ink()).bold());
        canvas.text(&self.summary(), row, TextStyle::new(SUMMARY_SIZE, canvas.soft_ink()));
    }
}

/// A game with no secrets looks the same from any perspective.
fn seen_from(rerun: Rerun, wanted: Perspective) -> Result<Rerun, Problem> {
    let players = rerun.level.traits.players;
    match wanted {
        Perspective::Player(player) if player.number() > players => {
            Err(Problem::error(format!("there is no player {} in this game for {players}", player.number())))
        }
        // A lone player has no secrets from a spectator.
        Perspective::Public if players == 1 => seen_from(rerun, Perspective::Player(Player::FIRST)),
        _ if rerun.withholds_secrets() && wanted != rerun.perspective => {
            Err(Problem::error("this game is not over, so only what all may see can be shown"))
        }
        _ => Ok(rerun.seen_from(wanted).unwrap_or(rerun)),
    }
}
