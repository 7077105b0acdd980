//! One file or folder for each screen.

mod backup_row;
mod bin;
mod campaign;
mod code_length;
mod custom;
mod daily;
mod editor;
mod gallery;
mod game_list;
mod going_along;
mod help;
mod install;
mod level_card;
mod levels;
mod library;
mod menu;
mod modifiers;
mod mods;
mod name;
mod option_rows;
mod picker;
mod pictures;
mod play;
mod review_words;
mod rulebook;
mod saving;
mod seat_rows;
mod settings;
mod share;
mod statistics;
mod together;
mod trouble;
mod versus;
mod viewer;
mod words;

use super::context::Context;
use super::route::{Route, WordFile};
use super::screen::Screen;
use crate::library::catalog;
use crate::replay::{Origin, Replay};

pub fn menu() -> Box<dyn Screen> {
    Box::new(menu::Menu)
}

pub fn build(mut route: Route, context: &mut Context) -> Box<dyn Screen> {
    match &mut route {
        Route::Play(launch) => {
            catalog::note_script_files(&context.home, launch.setup().bundle);
            context.themes.decode_media(launch.setup().bundle, &context.host.jobs);
        }
        Route::Watch(replay) | Route::Review(replay) | Route::PlayByLink(replay) => {
            *replay = catalog::with_own_media(&context.home, replay).into();
            context.themes.decode_media(&replay.bundle, &context.host.jobs);
        }
        _ => {}
    }
    match route {
        Route::Campaign => Box::new(campaign::CampaignMap::default()),
        Route::Daily => Box::new(daily::Calendar::new(context)),
        Route::Versus(launch) => Box::new(versus::VersusDialog::new(*launch)),
        Route::Rules(level) => Box::new(rulebook::RulesDialog(*level)),
        Route::Statistics => Box::new(statistics::Statistics),
        Route::Levels(shelf) => Box::new(levels::Levels::new(shelf)),
        Route::CustomLink => Box::new(custom::CustomLinkDialog::new(context)),
        Route::CustomGomoku => Box::new(custom::CustomGomokuDialog),
        Route::Modifiers => Box::new(modifiers::Modifiers::default()),
        Route::Play(launch) => Box::new(play::Play::new(*launch, context)),
        Route::RaceSetup(launch) => Box::new(play::RaceSetup::new(*launch)),
        Route::Race(race) => Box::new(play::LocalRaceScreen::new(*race, context)),
        Route::Watch(replay) => {
            note_if_solution(&replay, context);
            Box::new(viewer::Viewer::new(replay, context))
        }
        Route::Review(replay) => Box::new(viewer::Viewer::reviewing(replay, context)),
        Route::GameList(file) => Box::new(game_list::GameList::new(*file)),
        Route::Share(replay) => Box::new(share::Share::new(&replay, context)),
        Route::Editor => Box::new(editor::EditorHome::new(context)),
        Route::Edit(document) => {
            Box::new(editor::Studio::painting(editor::Workbench::new(*document, context), context))
        }
        Route::Code(coding) => Box::new(editor::Studio::coding(*coding, context)),
        Route::WordList(WordFile { refusal: Some(refusal), .. }) => build(refusal.into(), context),
        Route::WordList(file) => {
            Box::new(editor::Studio::painting(editor::Workbench::for_word_list(file, context), context))
        }
        Route::OwnPack(pack) => Box::new(editor::PackScreen::new(pack)),
        Route::Pictures(pictures) => Box::new(pictures::PicturesScreen::new(*pictures)),
        Route::Photo(path) => Box::new(pictures::PicturesScreen::for_photo(&path, context)),
        Route::ShareWork(work) => Box::new(editor::ShareWork::new(*work, context)),
        Route::ReceivePack(parcel) => match install::AskToInstall::of_parcel(&parcel, context) {
            Ok(dialog) => Box::new(dialog),
            Err(problem) => build(problem.into(), context),
        },
        Route::AskToInstall(path) => match install::AskToInstall::of_file(path, context) {
            Ok(dialog) => Box::new(dialog),
            Err(problem) => build(problem.into(), context),
        },
        Route::Link(link) => build(context.route_to(link), context),
        Route::Invite(invite) => Box::new(together::InviteDialog::new(invite, context)),
        Route::Join(link) => match together::Guest::new(link, context) {
            Ok(guest) => Box::new(guest),
            Err(problem) => build(problem.into(), context),
        },
        Route::MyGames => Box::new(together::MyGames::new(context)),
        Route::Hosting(url) => Box::new(together::HostingDialog::new(&url)),
        Route::PlayByLink(game) => match play::PlayByLink::new(&game, context) {
            Ok(screen) => Box::new(screen),
            Err(problem) => build(problem.into(), context),
        },
        Route::SendMove(game) => Box::new(together::SendMoveDialog::new(&game, context)),
        Route::AskName(next) => Box::new(name::NameDialog::new(*next)),
        Route::AskToInstallFrom(path, source) => match install::AskToInstall::of_file(path, context) {
            Ok(dialog) => Box::new(dialog.fetched_from(*source)),
            Err(problem) => build(problem.into(), context),
        },
        Route::Gallery(route) => gallery::build(*route, context),
        Route::Library => Box::new(library::LibraryScreen::new(context)),
        Route::Bin => Box::new(bin::BinScreen::new(context)),
        Route::Mods => Box::new(mods::Mods::new(context)),
        Route::Settings => Box::new(settings::SettingsScreen::new(context)),
        Route::Help => Box::new(help::Help::default()),
        Route::Pick(wanted) => Box::new(picker::Picker::new(wanted)),
        Route::Saving { is_quitting } => Box::new(saving::SavingDialog::new(is_quitting)),
        Route::Trouble(problems) => Box::new(trouble::Trouble { problems }),
    }
}

/// Once the player has seen how a deal is won, winning it counts as assisted.
fn note_if_solution(replay: &Replay, context: &mut Context) {
    if replay.origin == Origin::Solution
        && let Err(problem) =
            context.progress.note_solution_seen(&context.home, &replay.bundle.level.id, replay.seed)
    {
        context.warn(&problem);
    }
}
