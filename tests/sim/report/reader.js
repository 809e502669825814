// Uses the report as a reader would, and gives what it saw.
const get = (id) => document.getElementById(id);
const change = (element, values, kind) => Object.assign(element, values).dispatchEvent(new Event(kind));
const rows = () => [...document.querySelectorAll(".row")].map((row) => row.lastChild.textContent);
const count = () => parseInt(get("log-title").textContent.replace("Events: ", ""), 10);

// Where the canvas has that colour, in the page's coordinates.
function pixelsOf(id, [red, green, blue]) {
  const canvas = get(id);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const { left, top } = canvas.getBoundingClientRect();
  const found = [];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) {
      found.push({ clientX: left + at / 4 % canvas.width, clientY: top + Math.floor(at / 4 / canvas.width) });
    }
  }
  return found;
}

function read() {
  const seen = {};
  seen.name = get("name").textContent;
  seen.verdict = get("verdict").textContent;
  seen.events = count();
  seen.rows = rows().length;
  seen.span = get("span").textContent;
  seen.quantities = [...get("quantity").options].map((option) => option.textContent);
  seen.figures = get("figures").rows.length;
  seen.plotted = pixelsOf("plot", [0x66, 0x73, 0x8a]).length > 0 && pixelsOf("plot", [0x7d, 0xb7, 0xff]).length > 0;

  change(get("search"), { value: "rejected" }, "input");
  seen.searched = rows();
  change(get("search"), { value: "" }, "input");
  const box = get("topics").querySelector("input");
  change(box, { checked: false }, "change");
  seen.withoutAbilities = count();
  change(box, { checked: true }, "change");

  const { left, top } = get("lanes").getBoundingClientRect();
  get("lanes").dispatchEvent(new WheelEvent("wheel", { deltaY: -300, clientX: left + 300, clientY: top + 50 }));
  seen.zoomed = get("span").textContent;
  get("fit").click();
  seen.fitted = get("span").textContent;

  const note = document.querySelector(".note");
  seen.note = note.firstChild.textContent;
  note.click();
  seen.spanAtNote = get("span").textContent;
  seen.rowsAtNote = [...document.querySelectorAll(".row.current")].map((row) => row.lastChild.textContent);

  const red = pixelsOf("lanes", [0xff, 0x6b, 0x6b])[0];
  get("lanes").dispatchEvent(new MouseEvent("click", { clientX: red.clientX + 2, clientY: red.clientY + 5 }));
  seen.followed = get("all-keys").textContent;
  seen.keyRows = rows();

  seen.injected = document.querySelectorAll("img, b").length + (window.injected ? 1 : 0);
  seen.fetched = performance.getEntriesByType("resource").length;
  return seen;
}

read();
