//! The tables of a level, a pack or a daily board.

use super::asking::{Asking, show_failure};
use super::score_entry::ScoreEntry;
use super::score_rows::{self, ShownRow};
use crate::app::context::Context;
use crate::app::gallery_route::Attempt;
use crate::app::screen::Screen;
use crate::app::ui::{Button, PAGER_HEIGHT, Pager, ROW_GAP, ROW_HEIGHT, Ui};
use crate::content::write_atomic;
use crate::editor::file_stem;
use crate::host;
use crate::level::Ranking;
use crate::library::keys;
use crate::problem::Problem;
use crate::remote::gallery;
use crate::remote::score_sheet::ScoreSheet;
use crate::scene::{Icon, Rect};
use crate::wire::Id;
use crate::wire::gallery::{Entered, Key, Row, RowQuery, Scoreboard, Standings, Subject};

const ROWS_A_REQUEST: u16 = 200;

pub struct Scores {
    board: Scoreboard,
    /// Empty where the player cannot be the one who shared the subject.
    keys: Vec<Key>,
    /// Its `from` is the number of rows so far.
    query: RowQuery,
    /// The last answer, without its rows.
    known: Option<Standings>,
    rows: Vec<Row>,
    is_whole: bool,
    asking: Asking<Standings>,
    failure: Option<Problem>,
    pager: Pager,
    entry: Option<ScoreEntry>,
    /// The row that has just been entered.
    entered: Option<Id>,
    sheet: Option<(ScoreSheet, Asking<Standings>)>,
}

impl Scores {
    pub fn new(board: Scoreboard, context: &Context) -> Self {
        let may_be_own =
            matches!(board.subject, Subject::Shared(_)) && context.server().as_ref() == Some(&board.server);
        Self {
            keys: if may_be_own { keys::existing(&context.home).unwrap_or_default() } else { Vec::new() },
            board,
            query: RowQuery { count: ROWS_A_REQUEST, ..RowQuery::default() },
            known: None,
            rows: Vec::new(),
            is_whole: false,
            asking: Asking::default(),
            failure: None,
            pager: Pager::default(),
            entry: None,
            entered: None,
            sheet: None,
        }
    }

    pub fn for_attempt(attempt: Attempt, context: &Context) -> Self {
        let mut scores = Self::new(attempt.board.clone(), context);
        (scores.query.table, scores.query.assisted) = (Some(attempt.table.clone()), attempt.is_assisted);
        Self { entry: Some(ScoreEntry::new(attempt, context)), ..scores }
    }

    fn start_over(&mut self) {
        (self.rows, self.query.from, self.is_whole, self.pager.page) = (Vec::new(), 0, false, 0);
        (self.asking, self.failure) = (Asking::default(), None);
    }

    /// Fetches until there are more than `wanted` rows, or no more.
    fn fill(&mut self, wanted: usize, context: &Context) {
        match self.asking.take() {
            Some(Ok(mut page)) => {
                self.query.from += page.rows.len() as u32;
                self.is_whole = !page.has_more || page.rows.is_empty();
                self.query.table.clone_from(&page.table);
                page.rows.retain(|row| !self.rows.contains(row));
                self.rows.append(&mut page.rows);
                self.known = Some(page);
            }
            Some(Err(problems)) => self.failure = problems.into_iter().next(),
            None => {}
        }
        if !self.is_whole && !self.asking.is_waiting() && self.failure.is_none() && self.rows.len() <= wanted
        {
            self.asking = Asking::new(gallery::standings(&self.board, &self.query, &self.keys), context);
        }
    }

    fn take_entered(&mut self, entered: Entered, ui: &Ui, context: &mut Context) {
        context.toast(ui.fill("scores.place", &[&entered.place]));
        (self.query.table, self.query.assisted) = (Some(entered.table), entered.assisted);
        (self.entry, self.entered) = (None, Some(entered.replay));
        self.start_over();
    }

    /// Which table is shown, or what the only one is of.
    fn show_heading(&mut self, ui: &mut Ui, row: Rect) {
        ui.canvas.card(row, 11.0);
        let (Some(known), language) = (&self.known, ui.canvas.language) else { return };
        let index = known.tables.iter().position(|table| Some(&table.id) == self.query.table.as_ref());
        let mut title = index
            .map_or_else(|| known.name.get(language).into(), |index| known.tables[index].title(language));
        if let Subject::Daily(day) = self.board.subject {
            title = format!("{} · {day}", known.name.get(language));
        }
        let count = known.tables.len();
        let mut room = row.inset(3.0);
        let mut step = 0;
        if count > usize::from(index.is_some()) {
            step -= isize::from(ui.button(room.cut_left(42.0), Button::icon("scores.previous", Icon::Prev)));
            step += isize::from(ui.button(room.cut_right(42.0), Button::icon("scores.next", Icon::Next)));
        }
        ui.canvas.paragraph(&title, room.padded(6.0, 0.0), ui.body(15.0).bold().centered());
        if step != 0 {
            let next = index.map_or(0, |index| (index as isize + step).rem_euclid(count as isize) as usize);
            self.query.table = Some(known.tables[next].id.clone());
            self.start_over();
        }
    }

    fn show_rows(&mut self, ui: &mut Ui, context: &mut Context, area: Rect, foot: Rect) {
        let has_mistakes =
            self.rows.iter().any(|row| row.mistakes.as_ref().is_some_and(|list| !list.is_empty()));
        let count = ((area.h / score_rows::height(has_mistakes)) as usize).max(1);
        self.fill((self.pager.page + 2) * count, context);
        if let Some(problem) = &self.failure {
            if show_failure(ui, area, problem) {
                self.failure = None;
            }
            return;
        } else if self.rows.is_empty() {
            return ui.placeholder(area, if self.is_whole { "scores.empty" } else { "common.loading" });
        }
        let mut tables = self.known.iter().flat_map(|known| &known.tables);
        let table = tables.find(|table| Some(&table.id) == self.query.table.as_ref());
        let ranking = table.map_or(Ranking::Score, |table| table.about.ranking);
        let mut list = area;
        for index in ui.pager(foot, &mut self.pager, self.rows.len(), count) {
            let (row, mut rect) = (&self.rows[index], list.cut_top(score_rows::height(has_mistakes)));
            rect.cut_bottom(5.0);
            let is_new = self.entered.as_ref() == Some(&row.replay);
            ShownRow { row, place: index + 1, ranking, is_new }.show(ui, context, rect, &self.board.server);
        }
    }

    /// Goes on gathering every row, and saves them once it has all.
    fn follow_sheet(&mut self, context: &mut Context) {
        let Some((sheet, asking)) = &mut self.sheet else { return };
        match asking.take() {
            Some(Ok(page)) => sheet.add(page),
            Some(Err(problems)) => {
                problems.iter().take(1).for_each(|problem| context.warn(problem));
                self.sheet = None;
                return;
            }
            None if asking.is_waiting() => return,
            None => {}
        }
        if let Some(call) = sheet.next_call() {
            *asking = Asking::new(call, context);
            return;
        }
        let name = self.known.as_ref().map_or("scores", |known| known.name.get(context.language()));
        let saved = save(sheet, name, context);
        context.warn_if_failed(saved);
        self.sheet = None;
    }
}

fn save(sheet: &ScoreSheet, name: &str, context: &mut Context) -> Result<(), Problem> {
    let now = host::local_time(context.host.clock.date().as_second()).strftime("%Y-%m-%d-%H%M%S");
    let file = context.home.file("exports").join(format!("{}-{now}.csv", file_stem(name)));
    // Without the byte order mark, Excel shows Chinese as nonsense.
    write_atomic(&file, format!("\u{feff}{}", sheet.to_csv(context.language())))?;
    context.platform.deliver(&file);
    if !context.platform.is_web_page() {
        context.confirm_saved(context.language().fill("scores.saved", &[&file.display()]));
    }
    Ok(())
}

impl Screen for Scores {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut page = ui.page("scores", &ui.text("scores.title"));
        if page.left {
            context.back();
        }
        if ui.tool(&mut page, Button::new("scores.refresh", Icon::Retry)) {
            self.start_over();
        }
        let save = Button::new("scores.save_csv", Icon::Download).enabled(self.sheet.is_none());
        if self.known.as_ref().is_some_and(|known| known.is_owner) && ui.tool(&mut page, save) {
            self.sheet = Some((ScoreSheet::new(self.board.clone(), self.keys.clone()), Asking::default()));
        }
        self.follow_sheet(context);

        let mut body = page.body.no_wider_than(760.0);
        if let Some(entered) = self.entry.as_mut().and_then(|entry| entry.show(ui, context, &mut body)) {
            self.take_entered(entered, ui, context);
        }
        let mut heading = body.cut_top(ROW_HEIGHT);
        body.cut_top(ROW_GAP);
        // A short screen has one line for all three.
        let mut foot = if ui.is_short() {
            heading.cut_right(330.0).cut_right(324.0)
        } else {
            body.cut_bottom(PAGER_HEIGHT)
        };
        self.show_heading(ui, heading);
        let assisted = Button::new("scores.assisted", Icon::Hint).pressed(self.query.assisted);
        if ui.button(foot.cut_left(140.0), assisted) {
            self.query.assisted ^= true;
            self.start_over();
        }
        self.show_rows(ui, context, body, foot.cut_right(176.0));
    }
}
