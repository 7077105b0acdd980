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

  const words = [document.title, document.querySelector("h1").textContent, element("verdict").textContent];
  const { code } = element("copy").dataset;
  return { places, marks, heldStill, pictures: pictures.size, words, code, ran: window.ran, afterOneStep };
}

drive()
  .catch((error) => ({ error: String(error) }))
  .then((report) => console.log(`@@${JSON.stringify(report)}@@`));
