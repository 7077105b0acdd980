use std::fs;

use super::mixer::Mixer;
use super::*;
use crate::content::Files;
use crate::theme::{SAMPLE_RATE as RATE, steady_wav as wav};
use crate::theme::{Sound, synth};

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn played_under_theme_with(sound: Sound, wav: &[u8]) -> Samples {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(format!("{}.wav", sound.name())), wav).unwrap();
    sound.samples(&Theme::load("noisy", &Files::open(folder.path()).unwrap()).0)
}

#[test]
fn effects_are_short_and_soft_and_do_not_click() {
    for sound in Sound::ALL {
        let samples = synth::synthesise(sound);
        let longest = if matches!(sound, Sound::Win | Sound::Lose) { 2.0 } else { 0.8 };
        assert!((samples.len() as f32) < longest * RATE as f32, "{sound:?} is long");
        assert!((0.05..0.6).contains(&peak(&samples)), "{sound:?} peaks at {}", peak(&samples));
        assert!(peak(&samples[..2]) < 0.01, "{sound:?} starts with a click");
        assert!(peak(&samples[samples.len() - 48..]) < 0.001, "{sound:?} ends with a click");
    }
}

#[test]
fn a_theme_can_replace_every_effect() {
    for sound in Sound::ALL {
        let samples = played_under_theme_with(sound, &wav(800));
        assert_eq!((samples.len(), samples[100]), (RATE as usize / 10, 0.5), "{sound:?}");
    }
}

#[test]
fn a_damaged_or_overlong_file_gives_way_to_the_built_in_effect() {
    let longest = 8000 * MAX_SOUND_SECONDS;
    assert_eq!(played_under_theme_with(Sound::Hint, &wav(longest)).len() as u32, RATE * MAX_SOUND_SECONDS);
    for bad in [&wav(longest + 1)[..], &wav(800)[..500], b"RIFF....WAVE"] {
        assert_eq!(*played_under_theme_with(Sound::Hint, bad), synth::synthesise(Sound::Hint));
    }
}

#[test]
fn a_pile_of_sounds_stays_in_range_and_ends() {
    let mut mixer = Mixer::default();
    (0..20).for_each(|_| mixer.add(vec![0.4; 150].into(), 1.0));
    let mut out = [0.0; 100];
    mixer.fill(&mut out);
    assert!((0.9..=1.0).contains(&peak(&out)));
    mixer.fill(&mut out);
    assert!(out[49] > 0.0 && peak(&out[50..]) == 0.0);
}

#[test]
fn a_muted_speaker_starts_nothing() {
    let mut speaker = Speaker::new();
    speaker.play(Sound::Win.into(), &Arc::new(Theme::builtin()), 0.0);
    speaker.set_music(&Arc::new(Theme::builtin()), 0.0);
    assert!(speaker.requests.is_none());
}

#[test]
fn a_device_that_was_missing_or_has_failed_is_opened_again() {
    let (sender, requests) = mpsc::channel();
    let theme = Arc::new(Theme::builtin());
    for _ in 0..5 {
        sender.send(Request { cue: Some(Sound::Match.into()), theme: theme.clone(), volume: 1.0 }).unwrap();
    }
    drop(sender);
    // Each device is only whether it fails. The first is missing.
    let devices = std::cell::RefCell::new([None, Some(true), Some(false), None].into_iter());
    serve(&requests, |_| devices.borrow_mut().next().unwrap(), |&fails| fails);
    assert_eq!(devices.borrow().len(), 1);
}

#[test]
fn music_goes_round_and_keeps_its_place_when_its_volume_changes() {
    let (mut mixer, piece) = (Mixer::default(), Samples::from([0.001, 0.002, 0.003]));
    let heard = |mixer: &mut Mixer| {
        let mut out = [0.0; 4];
        mixer.fill(&mut out);
        out.map(|sample| (sample * 1000.0).round() as i32)
    };
    mixer.set_music(Some(piece.clone()), 1.0);
    assert_eq!(heard(&mut mixer), [1, 2, 3, 1]);
    mixer.set_music(Some(piece), 2.0);
    assert_eq!(heard(&mut mixer), [4, 6, 2, 4]);
    mixer.set_music(None, 0.0);
    assert_eq!(heard(&mut mixer), [0; 4]);
}

#[test]
fn the_music_is_quiet_and_joins_up_and_a_theme_can_replace_it() {
    let music = Theme::builtin().music();
    assert!(music.len() as u32 > 45 * RATE && (0.1..0.6).contains(&peak(&music)), "{}", peak(&music));
    assert!((music[0] - music[music.len() - 1]).abs() < 0.02, "the loop clicks");
    assert!(music.chunks(RATE as usize).all(|second| peak(second) > 0.005), "it falls silent");

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("music.wav"), wav(8000 * 10)).unwrap();
    let (theme, problems) = Theme::load("tuneful", &Files::open(folder.path()).unwrap());
    assert_eq!((theme.music().len() as u32, problems), (10 * RATE, vec![]));
}

/// ALSA reads its configuration from the environment, so each test runs again in a process of its own.
#[cfg(all(feature = "sound", target_os = "linux"))]
mod alsa {
    use std::env;
    use std::process::Command;

    use super::*;
    use crate::theme::synth;

    /// Runs `play` with this default device, and returns the folder that it ran in.
    fn with_device(device: &str, play: fn()) -> Option<tempfile::TempDir> {
        if env::var_os("LIANLIAN_TEST_SPEAKER").is_some() {
            play();
            return None;
        }
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("alsa.conf"), format!("pcm.default {{ {device} }}")).unwrap();
        let output = Command::new(env::current_exe().unwrap())
            .args([thread::current().name().unwrap(), "--exact", "--include-ignored"])
            .current_dir(&folder)
            .env("LIANLIAN_TEST_SPEAKER", "1")
            .env("ALSA_CONFIG_PATH", folder.path().join("alsa.conf"))
            .env("PULSE_SERVER", folder.path().join("no-server"))
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        Some(folder)
    }

    fn wait_until(mut done: impl FnMut() -> bool) {
        assert!((0..2000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            done()
        }));
    }

    #[test]
    fn with_no_device_it_stays_silent_and_prints_nothing() {
        with_device("type absent", || assert!(Output::open(SharedMixer::default()).is_none()));
    }

    #[test]
    #[ignore = "needs libasound"]
    fn desktop_a_sound_reaches_the_device_which_is_then_closed() {
        // The null device takes samples as fast as they come, so the silence is squeezed out.
        let device = r#"type file slave.pcm { type null } file "|tr -d '\\000' > heard; touch closed""#;
        let folder = with_device(device, || {
            let mut speaker = Speaker::new();
            speaker.play(Sound::Win.into(), &Arc::new(Theme::builtin()), 1.0);
            wait_until(|| fs::exists("closed").unwrap());
        });
        if let Some(folder) = folder {
            let heard = fs::read(folder.path().join("heard")).unwrap();
            assert!(heard.len() > 3 * synth::synthesise(Sound::Win).len(), "{} bytes", heard.len());
        }
    }
}
