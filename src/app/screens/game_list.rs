//! Lets the player choose among the games of one file. None is played until it is chosen.

use crate::app::context::Context;
use crate::app::screen::Screen;
use crate::app::ui::{Button, PAGER_HEIGHT, Pager, Ui};
use crate::replay::{GameFile, Heading, Reading};
use crate::scene::{Icon, Rect};

const ROW_HEIGHT: f32 = 56.0;

pub struct GameList {
    file: GameFile,
    search: String,
    /// The indices of the games that fit the search.
    found: Vec<usize>,
    pager: Pager,
}

impl GameList {
    pub fn new(file: GameFile) -> Self {
        Self { found: (0..file.count()).collect(), file, search: String::new(), pager: Pager::default() }
    }

    /// Each word must be in a game's heading, or be its number.
    fn find(&mut self) {
        let search = self.search.to_lowercase();
        let fits = |&index: &usize| {
            let Heading { title, event, date, result } = self.file.heading(index);
            let heading = format!("{title} {event} {date} {result}").to_lowercase();
            search.split_whitespace().all(|word| heading.contains(word) || word.parse() == Ok(index + 1))
        };
        self.found = (0..self.file.count()).filter(fits).collect();
        // Whoever types a number most likely wants the game that has it.
        self.found.sort_by_key(|&index| search.trim().parse() != Ok(index + 1));
        self.pager.page = 0;
    }

    fn draw_row(&self, ui: &mut Ui, face: Rect, index: usize) {
        let Heading { title, event, date, result } = self.file.heading(index);
        let mut room = face.padded(10.0, 4.0);
        let number_width = 10.0 * self.file.count().to_string().len() as f32 + 4.0;
        ui.canvas.text(&(index + 1).to_string(), room.cut_left(number_width), ui.aside(14.0).right());
        room.cut_left(12.0);
        if !result.is_empty() {
            let result = result.replace("1/2", "½");
            ui.canvas.text(&result, room.cut_right(56.0), ui.body(15.0).bold().right());
        }
        let details: Vec<_> =
            [date, event].into_iter().filter(|part| !part.is_empty()).map(String::as_str).collect();
        if !details.is_empty() {
            ui.canvas.text(&details.join(" · "), room.cut_bottom(room.h * 0.45), ui.aside(13.0));
        }
        let title = if title.is_empty() { ui.fill("game_list.game", &[&(index + 1)]) } else { title.clone() };
        ui.canvas.text(&title, room, ui.body(if ui.is_narrow() { 14.0 } else { 16.0 }).bold());
    }
}

impl Screen for GameList {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let has_rooms = self.file.rooms().is_some();
        let title = if has_rooms { "game_list.solutions" } else { "game_list.games" };
        let mut page = ui.page("game_list", &ui.fill(title, &[&self.file.count()]));
        if page.left {
            context.back();
        }
        if has_rooms && ui.tool(&mut page, Button::new("game_list.install", Icon::Plus)) {
            context.offer_rooms(&self.file);
        }

        let mut foot = page.body.cut_bottom(PAGER_HEIGHT);
        let (search, pages) = if ui.is_narrow() {
            let search = page.body.cut_top(PAGER_HEIGHT);
            page.body.cut_top(9.0);
            (search, foot)
        } else {
            (foot.cut_left(340.0), foot.cut_right(200.0))
        };
        let searched = self.search.clone();
        ui.canvas.card(search, 11.0);
        ui.field(search, "game_list.search", &mut self.search, "");
        if self.search != searched {
            self.find();
        }

        let list = page.body.cut_top(page.body.h - 9.0);
        if self.found.is_empty() {
            ui.placeholder(list, "game_list.no_match");
        }
        let count = ((list.h / ROW_HEIGHT) as usize).max(1);
        let shown = ui.pager(pages, &mut self.pager, self.found.len(), count);
        for (row, (rect, &index)) in list.table(count, 1, 6.0).into_iter().zip(&self.found[shown]).enumerate()
        {
            let (face, is_chosen) = ui.card_button("game", rect, row == 0);
            self.draw_row(ui, face, index);
            if is_chosen {
                context.watch(self.file.open(index, Reading::default()));
            }
        }
    }
}
