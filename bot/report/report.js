// Shows the report's data. A game's words reach the page only as text nodes and labels.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const last = data.accounts[0].frames.length - 1;
const state = { account: 0, moment: 0, timer: null };

// Each is dark enough to be read on paper, and to carry cream.
const COLOURS = {
  blue: "#1f5aad", red: "#b92d25", green: "#23793c", purple: "#74409f", orange: "#b3580a", teal: "#0f7d84",
  brown: "#77502c", pink: "#b83a7e", yellow: "#8a7000", grey: "#5c666f", black: "#1b1b1f", white: "#77756e",
};
const INKS = { Foe: "#2f2a33", Gold: "#85610a", Harm: "#c2330f", Magic: "#8e44d6" };
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
// The places of each face's pips, in a square of nine.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const SWIPE_PIXELS = 40;
const TAP_PIXELS = 8;
const PLAY_MILLISECONDS = 1400;

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.filter(Boolean));
  return element;
}

function inked(ink, element) {
  element.style.setProperty("--ink", COLOURS[data.colours[ink.Side]] ?? INKS[ink] ?? "#5b5144");
  return element;
}

function labelled(label, element) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

// The story

function face(shown) {
  if (shown.Die !== undefined) {
    const pips = PIPS[shown.Die];
    if (!pips) return make("span", "card", String(shown.Die));
    const cells = [..."012345678"].map((place) => make("span", pips.includes(place) ? "pip" : ""));
    return labelled(`A die showing ${shown.Die}`, make("span", "die", ...cells));
  }
  if (shown.Card !== undefined) {
    const rank = RANKS[shown.Card >> 2];
    if (!rank) return make("span", "card red", "★", make("small", "", "Joker"));
    const suit = "♣♦♥♠"[shown.Card % 4];
    const classes = "♦♥".includes(suit) ? "card red" : "card";
    // The selector keeps a phone from drawing the suit as an emoji.
    return make("span", classes, rank, make("span", "", `${suit}\ufe0e`));
  }
  if (shown.Special) {
    const { ink, rank, name } = shown.Special;
    return inked(ink, make("span", "card own", rank, make("small", "", name)));
  }
  return shown.Back ? inked(shown.Back, make("span", "card back")) : make("span", "card slot");
}

function tray(strip) {
  const rows = strip.rows.map((row) => {
    const items = row.items.map((item) => {
      const element = face(item.face);
      element.classList.toggle("spent", !item.counts);
      return element;
    });
    const label = row.label && make("span", "label", row.label);
    return inked(row.ink, make("div", "row", label, ...items, make("span", "note", row.note)));
  });
  const figure = make("figure", "strip", ...rows);
  figure.setAttribute("aria-label", strip.title);
  return figure;
}

function lines(reports) {
  return reports.flatMap((report) => [
    make("p", report.weight, report.text, report.clause && make("span", "clause", report.clause)),
    report.strip && tray(report.strip),
  ]);
}

function ledger(reports) {
  const details = make("details", "", make("summary", "", `All ${reports.length} lines`), ...lines(reports));
  details.onclick = (event) => event.stopPropagation();
  return details;
}

function ending({ verdict, winner, reason, turningPoint, honours }) {
  const entry = (title, ...words) => make("p", "", make("b", "", `${title}: `), ...words);
  const parts = [make("h2", "", verdict), make("p", "", reason)];
  if (turningPoint) {
    const { phase, words, moment } = turningPoint;
    const link = make("button", "link", phase || "Show it");
    link.onclick = (event) => {
      event.stopPropagation();
      step(moment);
    };
    parts.push(entry("The turning point", `${words}. `, moment !== null && link));
  }
  parts.push(...honours.map(([title, holder]) => entry(title, `${holder}.`)));
  return inked(winner === null ? "Gold" : { Side: winner }, make("div", "ending", ...parts));
}

function passage(frame, moment) {
  const told = frame.summary ? [...lines(frame.summary), ledger(frame.reports)] : lines(frame.reports);
  const end = moment === last && data.epilogue && ending(data.epilogue);
  const silence = !told.length && !end && make("p", "quiet", "Nothing new is reported.");
  const caption = make("p", "kicker", frame.caption);
  const item = make("li", silence ? "silent" : "", caption, end, ...told, silence);
  item.onclick = () => step(moment);
  return item;
}

// The board

const images = new Map();

function image(plate) {
  if (!images.has(plate)) {
    const loading = new Promise((resolve, reject) => {
      const element = new Image();
      element.onload = () => resolve(element);
      element.onerror = reject;
      element.src = `data:image/png;base64,${plate.png}`;
    });
    images.set(plate, loading);
  }
  return images.get(plate);
}

const currentFrame = () => data.accounts[state.account].frames[state.moment];

// A plate holds only what differs from the one that it lies over.
async function paint() {
  const frame = currentFrame();
  const top = data.plates[frame.plate];
  const pile = [];
  for (let plate = top; plate; plate = data.plates[plate.over]) pile.unshift(plate);
  const layers = await Promise.all(pile.map(image));
  if (frame !== currentFrame()) return;

  const board = byId("board");
  [board.width, board.height] = [data.width, top.height];
  byId("table").style.setProperty("--shape", data.width / top.height);
  const context = board.getContext("2d");
  pile.forEach((plate, index) => context.drawImage(layers[index], plate.left, plate.top));
  board.setAttribute("aria-label", `${data.accounts[state.account].name}: ${frame.caption}`);
  board.setAttribute("aria-busy", false);
  byId("words").replaceChildren(...top.words.map((line) => make("li", "", line)));
}

// The result and the luck

function bars({ caption, faces }) {
  const most = Math.max(...faces.map(([, count]) => count));
  const columns = faces.map(([label, count]) => {
    const bar = make("div", "");
    bar.style.height = `${(40 * count) / most}px`;
    return make("div", "", String(count), bar, make("b", "", label));
  });
  return [make("div", "bars", ...columns), make("p", "quiet", caption)];
}

function fortune({ name, ink, runs, jokers, percentile }) {
  const grades = [[90, "very lucky"], [70, "lucky"], [31, "about even"], [11, "unlucky"], [0, "very unlucky"]];
  const [, grade] = grades.find(([least]) => percentile >= least);
  const needle = make("span", "");
  needle.style.left = `${percentile}%`;
  const parts = [
    make("h3", "", `${name}: ${grade}`),
    make("div", "gauge", needle),
    make("p", "", `Better than in about ${percentile} games out of 100.`),
    ...runs.flatMap(bars),
  ];
  if (jokers) parts.push(make("p", "quiet", `And ${jokers} ${jokers === 1 ? "joker" : "jokers"}.`));
  return inked(ink, make("div", "fortune", ...parts));
}

function luck({ sides, neutral, partial }) {
  const notes = [];
  if (partial) notes.push("This game began before luck was counted, so its earlier draws are left out.");
  notes.push(sides.length
    ? "How well the dice and cards fell, not how much each mattered. Bars run from worst to best."
    : "No die or card has been counted for a side.");
  const parts = [make("p", "quiet", notes.join(" ")), ...sides.map(fortune)];
  if (neutral) parts.push(make("p", "quiet", `${neutral} ${neutral === 1 ? "draw" : "draws"} favoured nobody.`));
  return parts;
}

function list(heading, lines) {
  if (!lines.length) return [];
  return [make("h3", "", heading), make("ul", "", ...lines.map((line) => make("li", "", line)))];
}

function result(epilogue) {
  if (!epilogue) {
    const words = "This report has only what its reader knew when it was made.";
    return [make("h2", "", "The game goes on"), make("p", "", words)];
  }
  return [
    make("h2", "", epilogue.verdict),
    make("p", "", epilogue.reason),
    ...list("What was hidden", epilogue.secrets),
    ...list("The umpire's rulings", epilogue.rulings),
  ];
}

// The controls

function show(moment) {
  state.moment = Math.max(0, Math.min(last, moment));
  byId("moment").value = state.moment;
  byId("count").value = `${state.moment + 1} / ${last + 1}`;
  byId("back").setAttribute("aria-disabled", state.moment === 0);
  byId("next").setAttribute("aria-disabled", state.moment === last);

  const current = byId("story").children[state.moment];
  byId("story").querySelector("[aria-current]")?.removeAttribute("aria-current");
  current.setAttribute("aria-current", "step");
  const pane = byId("narrative");
  pane.scrollTop = current.offsetTop - Math.max(10, (pane.clientHeight - current.offsetHeight) / 2);

  byId("board").setAttribute("aria-busy", true);
  paint();
}

function choose(account) {
  state.account = account % data.accounts.length;
  [...byId("accounts").children].forEach((button, index) => {
    button.setAttribute("aria-pressed", index === state.account);
  });
  byId("story").replaceChildren(...data.accounts[state.account].frames.map(passage));
  show(state.moment);
}

function play(on) {
  clearInterval(state.timer);
  const advance = () => (state.moment === last ? play(false) : show(state.moment + 1));
  state.timer = on ? setInterval(advance, PLAY_MILLISECONDS) : null;
  byId("play").setAttribute("aria-pressed", on);
  if (on) show(state.moment === last ? 0 : state.moment + 1);
}

function step(moment) {
  play(false);
  show(moment);
}

// Keeps the middle of the board, or the place that was tapped, in the middle of the lens.
function zoom(across = 0.5, down = 0.5) {
  const lens = byId("lens");
  byId("zoom").setAttribute("aria-pressed", lens.classList.toggle("zoomed"));
  lens.scrollTo(across * lens.scrollWidth - lens.clientWidth / 2, down * lens.scrollHeight - lens.clientHeight / 2);
}

const back = () => step(state.moment - 1);
const next = () => step(state.moment + 1);
const toggle = () => play(!state.timer);
const KEYS = new Map([
  ["arrowleft", back],
  ["arrowright", next],
  ["home", () => step(0)],
  ["end", () => step(last)],
  ["p", toggle],
  ["z", () => zoom()],
  ["v", () => choose(state.account + 1)],
]);

document.onkeydown = (event) => {
  const act = KEYS.get(event.key.toLowerCase());
  if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
};

byId("board").onpointerdown = (down) => {
  byId("board").onpointerup = (up) => {
    const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
    if (up.pointerId !== down.pointerId) return;
    if (Math.hypot(across, along) < TAP_PIXELS) {
      zoom(up.offsetX / up.target.clientWidth, up.offsetY / up.target.clientHeight);
    } else if (Math.abs(across) > SWIPE_PIXELS && !byId("lens").classList.contains("zoomed")) {
      (across < 0 ? next : back)();
    }
  };
};
byId("zoom").onclick = () => zoom();
byId("back").onclick = back;
byId("next").onclick = next;
byId("play").onclick = toggle;
byId("moment").oninput = (event) => step(event.target.valueAsNumber);
byId("whole").onclick = (event) => {
  event.target.setAttribute("aria-pressed", byId("story").classList.toggle("whole"));
  event.target.textContent = event.target.ariaPressed === "true" ? "Read one moment at a time" : "Read the whole story";
};

// The page

document.title = `${data.title}: battle report`;
byId("title").textContent = data.title;
byId("rules").textContent = data.rules;
byId("briefing").textContent = data.briefing;
byId("moment").max = last;
data.sides.forEach(([name, players], side) => {
  const item = make("li", "", make("b", "", name), players.join(", ") || "the computer");
  byId("sides").append(inked({ Side: side }, item));
});
data.accounts.forEach(({ name, ink }, index) => {
  const button = inked(ink, make("button", "", name));
  button.onclick = () => choose(index);
  byId("accounts").append(button);
});

byId("result").append(...result(data.epilogue));
byId("luck").append(...luck(data.fortunes));
if (data.epilogue?.given) byId("luck").append(make("p", "Major", "Some cards or dice were typed in."));
choose(0);
