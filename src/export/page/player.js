"use strict";
const element = (id) => document.getElementById(id);

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function loadPicture(src) {
  return new Promise((resolve, reject) => {
    const picture = Object.assign(new Image(), { onload: () => resolve(picture), onerror: reject, src });
  });
}

function blankCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

// Returns a function that draws one display list. The fields are those of `Packed` in reel.rs.
async function makePainter(canvas, reel) {
  const sprites = await Promise.all(reel.sprites.map(loadPicture));
  const pen = canvas.getContext("2d");
  const css = (rgba) => "#" + rgba.toString(16).padStart(8, "0");
  const kept = new Map();
  const keep = (key, make) => {
    if (kept.size > 2000) kept.clear();
    return kept.get(key) ?? kept.set(key, make()).get(key);
  };

  // Only white sprites are ever tinted, so replacing their colour is multiplying it.
  function tinted(sprite, source, width, height, top, bottom) {
    const scrap = blankCanvas(Math.max(1, width), Math.max(1, height));
    scrap.imageSmoothingEnabled = false;
    scrap.drawImage(sprite, ...source, 0, 0, width, height);
    scrap.fillStyle = scrap.createLinearGradient(0, 0, 0, height);
    scrap.fillStyle.addColorStop(0, css(top));
    scrap.fillStyle.addColorStop(1, css(bottom));
    scrap.globalCompositeOperation = "source-in";
    scrap.fillRect(0, 0, width, height);
    return scrap.canvas;
  }

  function drawQuad(number) {
    const [id, u, v, across, down, x, y, w, h, top, bottom, angle] = reel.fields.map((field) => field[number]);
    let [picture, source] = [sprites[id], [u, v, across || 1, down || 1]];
    const alpha = top === bottom ? top % 256 : 255;
    // A slice is cut out even when white, or stretching it would blend in its neighbours.
    if (top !== bottom || top < 0xffffff00 || !across || !down) {
      const [width, height] = [source[2], top === bottom ? source[3] : Math.ceil(h / 4)];
      const ends = [top, bottom].map((tint) => tint - alpha + 255);
      picture = keep([id, source, height, ends].join(), () => tinted(sprites[id], source, width, height, ...ends));
      source = [0, 0, width, height];
    }
    pen.globalAlpha = alpha / 255;
    pen.setTransform(1, 0, 0, 1, x / 4 + w / 8, y / 4 + h / 8);
    pen.rotate(angle / 1000);
    pen.drawImage(picture, ...source, -w / 8, -h / 8, w / 4, h / 4);
  }

  return (runs) => {
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (let run = 0; run < runs.length; run += 2) {
      for (let step = 0; step < runs[run + 1]; step++) drawQuad(runs[run] + step);
    }
  };
}

// A browser that shrinks a canvas past half loses thin lines, so the first half is done here.
function present(full, screen) {
  const shrink = 2 * screen.clientWidth * devicePixelRatio < full.width ? 2 : 1;
  [screen.width, screen.height] = [full.width / shrink, full.height / shrink];
  screen.getContext("2d").drawImage(full, 0, 0, screen.width, screen.height);
}

// The last of `items` that is not later than `time`.
function indexAt(items, time) {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (items[middle].at <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

// The marks are one Tab stop, and the arrow keys move between them.
function addMarks(film, goTo) {
  const marks = [];
  const choose = (mark) => {
    for (const other of marks) other.button.tabIndex = other === mark ? 0 : -1;
    mark.button.focus();
    goTo(mark.index);
  };
  film.beats.forEach((beat, index) => {
    if (!beat.mark) return;
    const button = document.createElement("button");
    button.className = beat.mark;
    button.title = `${element("marks").dataset[beat.mark]} · ${beat.clock}`;
    button.style.left = `${(100 * beat.at) / film.length}%`;
    button.tabIndex = marks.length === 0 ? 0 : -1;
    button.append(document.createElement("i"));
    element("marks").append(button);
    marks.push({ button, index });
  });

  // Marks overlap, so a pointer means the nearest one and not the one on top. A key has no pointer.
  element("marks").onclick = (event) => {
    const distance = ({ button }) => {
      const box = button.getBoundingClientRect();
      return Math.abs(box.left + box.width / 2 - event.clientX);
    };
    const pressed = event.detail === 0 && marks.find(({ button }) => button.contains(event.target));
    if (pressed) choose(pressed);
    else if (marks.length > 0) choose(marks.reduce((best, mark) => (distance(mark) < distance(best) ? mark : best)));
  };
  element("marks").onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const next = marks[marks.findIndex(({ button }) => button === event.target) + by];
    if (next) choose(next);
  };
}

async function copyCode() {
  const { code, done } = element("copy").dataset;
  try {
    await navigator.clipboard.writeText(code);
  } catch {
    element("code").value = code;
    element("manual").showModal();
    element("code").select();
    return;
  }
  const words = Object.assign(document.createElement("span"), { textContent: done });
  element("notice").replaceChildren(words);
  setTimeout(() => words.remove(), 2500);
}

async function start() {
  const film = await unpack(element("film").textContent);
  const [screen, timeline, play, speed] = ["screen", "timeline", "play", "speed"].map(element);
  const full = blankCanvas(...film.size).canvas;
  timeline.max = film.length;
  const paint = await makePainter(full, film.reel);
  const lastBeat = film.beats.length - 1;
  let [time, playing, shown, request] = [0, false, null, 0];

  // Paused, it shows a settled board and not half an animation.
  function show() {
    const beat = indexAt(film.beats, time);
    const ended = time >= film.length;
    const shot = ended ? film.shots.at(-1) : playing ? film.shots[indexAt(film.shots, time)] : film.beats[beat];
    if (shot !== shown) {
      paint((shown = shot).runs);
      present(full, screen);
    }
    timeline.value = time;
    timeline.style.setProperty("--played", time / film.length);
    element("place").textContent = `${beat} / ${lastBeat} · ${film.beats[beat].clock}`;
    play.firstChild.className = playing ? "pause" : "play";
    play.title = play.dataset[play.firstChild.className];
  }

  function seek(to) {
    cancelAnimationFrame(request);
    [time, playing] = [to, false];
    show();
  }

  function advance(before) {
    request = requestAnimationFrame((now) => {
      // Capped, so that a tab that was hidden goes on from where it was.
      time += Math.min(now - (before ?? now), 250) * speed.value;
      if (time >= film.length) return seek(film.length);
      show();
      advance(now);
    });
  }

  function toggle() {
    if (playing) return seek(time);
    [time, playing] = [time >= film.length ? 0 : time, true];
    show();
    advance();
  }

  const goTo = (beat) => seek(beat > lastBeat ? film.length : film.beats[Math.max(0, beat)].at);
  const step = (by) => goTo(indexAt(film.beats, time) + by);
  const changeSpeed = (by) => (speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by)));
  const keys = {
    " ": (play.onclick = screen.onclick = toggle),
    Home: (element("first").onclick = () => goTo(0)),
    End: (element("last").onclick = () => seek(film.length)),
    ArrowLeft: (element("back").onclick = () => step(-1)),
    ArrowRight: (element("forward").onclick = () => step(1)),
    ArrowUp: () => changeSpeed(1),
    ArrowDown: () => changeSpeed(-1),
  };
  document.onkeydown = (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    const isForControl = event.key === " " && event.target.matches?.("button, select");
    if (isForControl || element("manual").open) return;
    event.preventDefault();
    keys[event.key]();
  };
  timeline.oninput = () => seek(Number(timeline.value));
  addMarks(film, goTo);
  window.onresize = () => present(full, screen);

  document.body.className = "ready";
  show();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) toggle();
}

element("copy").onclick = copyCode;
const started = start();
