// The code that is left out of the module's core, by its Rust paths. What only it uses goes with it.
//
// A path that is wrong here breaks nothing: whoever comes to that code waits until it has arrived. The
// core should be enough to play the shipped games, and web/tests/core.test.js checks that.

export const LATER_CODE = [
  "lianlian::app::screens::bin",
  "lianlian::app::screens::editor",
  "lianlian::app::screens::gallery",
  "lianlian::app::screens::install",
  "lianlian::app::screens::mods",
  "lianlian::app::screens::pictures",
  "lianlian::app::screens::share",
  "lianlian::app::screens::statistics",
  "lianlian::app::screens::together::invite",
  "lianlian::app::screens::together::my_games",

  // Making things, and passing them on.
  "lianlian::check",
  "lianlian::editor",
  "lianlian::export",
  "lianlian::library::catalog::copy",
  "lianlian::outgoing::pack",
  "lianlian::theme::photos",
  "lianlian::theme::strip::bitmap",
  "lianlian::theme::strip::sound",
  "full_moon",
  "qrcode",

  // Bringing files in. Telling what a file is stays in the core, since the player's own replays go that way.
  "lianlian::content::released_text::zip_as_utf8",
  "lianlian::content::word_list",
  "lianlian::library::backup",
  "lianlian::library::catalog::install",
  "lianlian::library::catalog::merge",
  "lianlian::library::merging",
  "lianlian::replay::foreign::from_replay",
  "lianlian::replay::foreign::sgf_encoding::decode_sgf",
  "lianlian::replay::foreign::shipped::draughts",
  "lianlian::replay::foreign::shipped::points",
  "lianlian::replay::foreign::shipped::read",
  "lianlian::replay::foreign::shipped::write",
  "lianlian::replay::foreign::to_replay",
  "csv",
  "encoding_rs::variant",
  "html_escape",
  "zip::write",

  // What needs a connection anyway.
  "lianlian::app::screens::play::online",
  "lianlian::app::screens::together::guest",
  "lianlian::remote::gallery",
  "lianlian::remote::line::SocketLine",
  "ed25519_compact",

  // It thinks in a worker, so the game goes on while it waits. Hints for tiles are in the core.
  "lianlian::app::screens::viewer::Showing::toggle_review",
  "lianlian::experts::general",
  "lianlian::experts::gomoku",
  "lianlian::experts::learning",
  "lianlian::experts::review",
  "lianlian::search::general",
  "lianlian::search::gomoku",

  // Formats that the shipped themes and the built-in font do not use.
  "lianlian::theme::audio",
  "filtra",
  "filtra_kernels",
  "gif",
  "image::codecs",
  "image::imageops",
  "image::images",
  "image::io::image_reader_type",
  "image_webp",
  "imagesize",
  "png",
  "resvg::filter",
  "symphonia",
  "symphonia_core",
  "ttf_parser::tables::cff",
  "ttf_parser::tables::gvar",
  "usvg::parser::filter",
  "zune_jpeg",

  // The wording of errors in dates.
  "jiff::error",
];
