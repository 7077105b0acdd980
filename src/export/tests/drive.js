// Uses an exported page as a viewer would, and logs what it saw for browser.rs.
async function drive() {
  await started;
  const place = () => parseInt(element("place").textContent);
  const click = (...ids) => (ids.forEach((id) => element(id).click()), place());
  const press = (key) => (document.dispatchEvent(new KeyboardEvent("keydown", { key })), place());
  const picture = () => element("screen").toDataURL().split(",")[1];
  const frame = () => new Promise(requestAnimationFrame);
  const isPlaying = () => element("play").firstChild.className === "pause";
  const timeline = element("timeline");

  const places = { first: click("first"), on: click("forward", "forward"), back: click("back") };
  const afterOneStep = picture();
  places.key = press("ArrowRight");
  timeline.value = timeline.max;
  timeline.dispatchEvent(new Event("input"));
  places.dragged = place();
  const marks = [...element("marks").children].map((mark) => (mark.click(), [mark.title, place()]));

  click("first", "play");
  while (timeline.value === "0") await frame();
  press(" ");
  const pausedAt = timeline.value;
  for (let count = 0; count < 5; count++) await frame();
  const heldStill = timeline.value === pausedAt;

  press("ArrowUp");
  press("ArrowUp");
  const pictures = new Set();
  for (click("play"); isPlaying(); await frame()) pictures.add(picture());
  places.played = place();

  const space = new KeyboardEvent("keydown", { key: " ", bubbles: true, cancelable: true });
  const spaceIsLeftToButton = element("first").dispatchEvent(space) && !isPlaying();
  const tabStops = [...element("marks").children].filter((mark) => mark.tabIndex === 0).length;
  const { left } = element("marks").getBoundingClientRect();
  element("marks").lastChild?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: left }));
  const nearestMark = place();

  const notices = new Set();
  navigator.clipboard.writeText = async () => {};
  for (let count = 0; count < 2; count++) notices.add((await copyCode(), element("notice").firstChild));
  navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  await copyCode();
  const boxedCode = element("manual").open && element("code").value;
  element("manual").close();
  const controls = { spaceIsLeftToButton, tabStops, nearestMark, notices: notices.size, hidden: await hiddenControls() };

  const words = [document.title, document.querySelector("h1").textContent, element("verdict").textContent];
  const { code } = element("copy").dataset;
  return { places, marks, heldStill, pictures: pictures.size, words, code, boxedCode, controls, ran: window.ran, afterOneStep };
}

// The controls that are off the screen, when a copy of the page is shown at the sizes of phones.
async function hiddenControls() {
  const copy = document.documentElement.cloneNode(true);
  copy.querySelectorAll("script").forEach((script) => script.remove());
  const hidden = [];
  for (const [width, height] of [[844, 390], [568, 320], [390, 844], [320, 568]]) {
    const phone = Object.assign(document.createElement("iframe"), { width, height });
    phone.srcdoc = `<!doctype html>${copy.outerHTML}`;
    await new Promise((onload) => document.body.append(Object.assign(phone, { onload })));
    for (const id of ["copy", "screen", "timeline", "first", "last", "speed", "place"]) {
      const box = phone.contentDocument.getElementById(id).getBoundingClientRect();
      const isInView = box.width > 0 && box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height;
      if (!isInView) hidden.push(`${id} at ${width}×${height}`);
    }
    phone.remove();
  }
  return hidden;
}

drive()
  .catch((error) => ({ error: String(error) }))
  .then((report) => console.log(`@@${JSON.stringify(report)}@@`));
