//! One file or folder for each screen.

mod custom;
mod help;
mod levels;
mod library;
mod menu;
mod modifiers;
mod mods;
mod picker;
mod play;
mod settings;
mod share;
mod trouble;
mod viewer;
mod words;

use super::context::Context;
use super::route::Route;
use super::screen::Screen;

pub fn menu(context: &mut Context) -> Box<dyn Screen> {
    Box::new(menu::Menu::new(context))
}

pub fn build(route: Route, context: &mut Context) -> Box<dyn Screen> {
    match &route {
        Route::Play(launch) => context.themes.decode_media(launch.referee.bundle(), &context.host.jobs),
        Route::Watch(replay) => context.themes.decode_media(&replay.bundle, &context.host.jobs),
        _ => {}
    }
    match route {
        Route::Levels(shelf) => Box::new(levels::Levels::new(shelf)),
        Route::CustomLink => Box::new(custom::CustomLinkDialog::new(context)),
        Route::CustomGomoku => Box::new(custom::CustomGomokuDialog),
        Route::Modifiers => Box::new(modifiers::Modifiers::default()),
        Route::Play(launch) => Box::new(play::Play::new(*launch, context)),
        Route::Watch(replay) => Box::new(viewer::Viewer::new(replay, context)),
        Route::Share(replay) => Box::new(share::Share::new(replay)),
        Route::Library => Box::new(library::LibraryScreen::new(context)),
        Route::Mods => Box::new(mods::Mods::new(context)),
        Route::Settings => Box::new(settings::SettingsScreen),
        Route::Help => Box::new(help::Help::default()),
        Route::Pick(wanted) => Box::new(picker::Picker::new(wanted)),
        Route::Trouble(problems) => Box::new(trouble::Trouble::new(problems)),
    }
}
