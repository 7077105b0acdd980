//! What an SVG may cost, from both sides of each limit.

use super::*;

fn problems(content: &str) -> Vec<Problem> {
    make([("1.svg", svg(content))]).theme.verify()
}

#[track_caller]
fn assert_limit(limit: &str, within: usize, past: usize, drawing: impl Fn(usize) -> String) {
    assert_problems(&problems(&drawing(within)), &[]);
    assert_problems(&problems(&drawing(past)), &[&format!("over the limit of {limit}")]);
}

fn filtered(primitives: &str, side: f32) -> String {
    format!(r#"<filter id="f">{primitives}</filter><rect width="{side}" height="{side}" filter="url(#f)"/>"#)
}

#[test]
fn a_drawing_with_blurs_clones_clips_and_dashes_is_drawn() {
    let drawing = [
        r##"<style>.cut { clip-path: url(#clip) }</style><defs>
        <linearGradient id="stops"><stop stop-color="#fff"/><stop offset="1"/></linearGradient>
        <radialGradient id="shine" href="#stops"/><clipPath id="clip"><circle cx="5" cy="5" r="5"/></clipPath>
        <pattern id="dots" width="1" height="1" patternUnits="userSpaceOnUse"><circle r=".4"/></pattern>
        <marker id="tip"><path d="M0 0L2 1L0 2z"/></marker>
        <filter id="blur"><feGaussianBlur stdDeviation=".4"/></filter>
        <path id="leaf" d="M1 1C2 0 3 1 3 2S1 3 1 1z" style="fill:url(#shine);stroke:#000;stroke-width:.1"/></defs>
        <rect class="cut" width="10" height="10" fill="url(#dots)"/>
        <path d="M0 9H9" stroke="red" stroke-width=".1" stroke-dasharray=".1" marker-end="url(#tip)"/>"##,
        &r#"<circle cx="5" cy="5" r="5" style="opacity:.5;filter:url(#blur)"/>"#.repeat(12),
        &r##"<use href="#leaf"/>"##.repeat(1000),
        r##"<circle cx="5" cy="5" r="2" fill="#dc1e1e"/>"##,
    ];
    let made = make([("1.svg", svg(&drawing.concat()))]);
    assert_problems(&made.theme.verify(), &[]);
    assert_eq!(face_colour(&made.theme, 1, Look::Normal), RED);
}

#[test]
fn a_costly_picture_gives_way_to_the_default() {
    let made = make([("1.svg", svg(&r#"<rect width="10" height="10"/>"#.repeat(1000)))]);
    assert!(tile(&made.theme, 1, Look::Normal) == tile(&Theme::builtin(), 1, Look::Normal));
    assert_problems(&made.theme.take_warnings(), &["1.svg: the SVG is over the limit of 500 times its own"]);
}

#[test]
fn references_count_as_often_as_they_are_followed() {
    let ways = [
        ("g", r##"<use href="#NEXT"/>"##),
        ("mask", r#"<rect width=".1" height=".1" mask="url(#NEXT)"/>"#),
        ("clipPath", r#"<rect width=".1" height=".1" style="clip-path: url('#NEXT')"/>"#),
        ("pattern", r#"<g fill="url(#NEXT)"><rect width=".1" height=".1"/></g>"#),
        (
            "pattern",
            r#"<style>.NEXT { fill: url(#NEXT) }</style><rect class="NEXT" width=".1" height=".1"/>"#,
        ),
        ("marker", r#"<path d="M0 0h.1v.1" marker-mid="url(#NEXT)"/>"#),
    ];
    for (tag, user) in ways {
        let level = |n: usize| {
            let users = user.replace("NEXT", &format!("n{}", n + 1)).repeat(3);
            format!(r#"<{tag} id="n{n}" width="1" height="1">{users}</{tag}>"#)
        };
        assert_limit("50000 elements", 2, 20, |depth| {
            (0..depth).map(level).chain([user.replace("NEXT", "n0")]).collect()
        });
    }
}

#[test]
fn each_count_has_its_limit() {
    let path = |segments: usize| format!(r#"<path d="M0 0{}"/>"#, "h.01".repeat(segments - 1));
    assert_limit("1 path of 20000 edges", 20_000, 20_001, path);
    assert_limit("1 path of 20000 edges", 4, 5, |n| path(10_000).repeat(n));
    assert_limit("200000 path segments", 200, 201, |n| path(1000).repeat(n));
    assert_limit("50000 dashes", 49, 51, |n| {
        r#"<path d="M0 5H10" stroke="red" stroke-width=".1" stroke-dasharray=".005"/>"#.repeat(n)
    });
    assert_limit("2000000 steps", 8, 60, |n| {
        format!("<style>a {}{{fill:red}}</style>{}{}", "g ".repeat(10), "<g>".repeat(n), "</g>".repeat(n))
    });
    assert_limit("2000 layers", 2000, 2001, |n| r#"<g opacity=".5"><circle r=".1"/></g>"#.repeat(n));
    assert_limit("256 filter primitives", 256, 257, |n| filtered(&r#"<feOffset dx=".1"/>"#.repeat(n), 1.0));
    assert_limit("1000 style rules", 1000, 1001, |n| format!("<style>{}</style>", "a{fill:red}".repeat(n)));
}

#[test]
fn absurd_parameters_are_refused() {
    let area = "500 times its own area";
    assert_limit(area, 4, 1000, |n| filtered(&format!(r#"<feTurbulence numOctaves="{n}"/>"#), 10.0));
    assert_limit(area, 5, 50, |n| {
        filtered(&format!(r#"<feConvolveMatrix order="{n}" kernelMatrix="{}"/>"#, "1 ".repeat(n * n)), 10.0)
    });
    assert_limit(area, 10, 10_000, |n| {
        format!(
            r#"<pattern id="p" width="{n}" height="{n}" patternUnits="userSpaceOnUse"><circle r="1"/></pattern>
            <rect width="1" height="1" fill="url(#p)"/>"#
        )
    });
}

#[test]
fn a_heavy_background_drawn_smaller_still_fills_its_place() {
    let half = r##"<rect x="5" width="5" height="10" fill="#1e1edc"/>"##;
    let made = make([(
        "bg.svg",
        svg(&[r##"<rect width="10" height="10" fill="#dc1e1e"/>"##, &half.repeat(700)].concat()),
    )]);
    let drawn = made.theme.render(&Art::Background, 1000, 600);
    let seen = [(0, 0), (495, 300), (505, 300), (999, 599)].map(|(x, y)| colour_at(&drawn, x, y));
    assert_eq!(seen, [RED, RED, BLUE, BLUE]);
}
