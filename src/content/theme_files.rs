//! Which files of a pack belong to a theme, judged by their names alone.

pub const THEME_MANIFEST: &str = "theme.ron";
/// What a theme that is made in the editor has besides: its photos' crops. It never travels.
pub const PHOTO_LIST: &str = "photos.ron";
pub const PICTURE_TYPES: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "bmp", "svg"];
/// As messages list them.
pub const PICTURE_FORMATS: &str = "PNG, JPEG, WebP, GIF, BMP or SVG";
pub const SOUND_TYPES: [&str; 3] = ["wav", "ogg", "mp3"];
pub const FACE_FOLDERS: [&str; 3] = ["", "faces", "tiles"];
/// Pictures of the theme, not in it.
pub const SHOWCASE_NAMES: [&str; 3] = ["preview", "screenshot", "thumbnail"];

/// The folder whose theme `path` would be a picture of, if it is one.
pub(super) fn theme_folder(path: &str) -> Option<&str> {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (parent, name) = folder.rsplit_once('/').unwrap_or(("", folder));
    let (file, name) = (file.to_lowercase(), name.to_lowercase());
    let (stem, extension) = file.rsplit_once('.')?;
    let is_part = name == "marks" || name == "backdrops" || FACE_FOLDERS.contains(&name.as_str());
    let is_picture = PICTURE_TYPES.contains(&extension) && !SHOWCASE_NAMES.contains(&stem);
    is_picture.then_some(if is_part { parent } else { folder })
}

/// Whether this is a WebP, GIF or BMP file. The first release ignored those, so they give way wherever
/// they would change the meaning of a pack that was made for it.
pub fn is_lesser_picture(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default();
    ["webp", "gif", "bmp"].iter().any(|lesser| extension.eq_ignore_ascii_case(lesser))
}
