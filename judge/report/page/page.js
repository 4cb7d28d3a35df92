"use strict";

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const [run, ...submissions] = JSON.parse(byId("data").textContent);
const TITLES = {
    AC: "Accepted", WA: "Wrong answer", TLE: "Time limit exceeded", MLE: "Memory limit exceeded",
    OLE: "Output limit exceeded", RE: "Run-time error", CE: "Compile error", JE: "Judge error", SK: "Skipped",
};
const CODES = Object.fromEntries(Object.keys(TITLES).map((code) => [code[0], code]));

/** Children that are strings become text nodes; nothing here parses markup. */
function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children.filter((child) => child));
    return element;
}

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const link = (text, onclick) => make("button", {type: "button", className: "link", onclick}, text);
const duration = (ms) => ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const points = (value) => String(Math.round(value * 100) / 100);

function verdictLabel(code, text) {
    return make("span", {className: "verdict", title: TITLES[code], style: `color: var(--${code})`}, text);
}

function meter(share, name) {
    const style = `width: ${Math.min(share, 1) * 100}%; background: var(--${name})`;
    return make("span", {className: "meter"}, make("span", {style}));
}

for (const entry of submissions) {
    entry.title = entry.student ? entry.student.name : entry.path;
    entry.slowest = entry.cpu_us.reduce((a, b) => Math.max(a, b), 0) / 1000;
    entry.share = entry.slowest / (entry.time_limit_ms || run.time_limit_ms);
}

/* The overview. */

function tally(key) {
    const groups = new Map();
    for (const entry of submissions.filter(key))
        groups.set(key(entry), {entry, count: (groups.get(key(entry))?.count || 0) + 1});
    return [...groups.values()].sort((a, b) => b.count - a.count);
}

function filterBy(text) {
    byId("filter").value = text;
    drawStandings();
}

function drawOverview() {
    const SHOWN_MISTAKES = 8;
    document.title = `${run.problem}: results`;
    byId("title").textContent = run.problem;
    byId("summary").textContent =
        `${plural(submissions.length, "submission")}, ${plural(run.cases.length, "case")}, ` +
        `${duration(run.time_limit_ms)} and ${points(run.memory_limit_kib / 1024)} MiB a case. ` +
        `Sandbox: ${run.sandbox.join(", ") || "none"}.`;
    for (const {entry, count} of tally((entry) => entry.verdict))
        byId("verdicts").append(make("li", {}, link(TITLES[entry.verdict], () => filterBy(TITLES[entry.verdict])),
                                     meter(count / submissions.length, entry.verdict), make("span", {}, String(count))));
    for (const code of Object.keys(TITLES).filter((code) => submissions.some((entry) => entry.verdicts.includes(code[0]))))
        byId("legend").append(make("span", {className: "swatch", style: `background: var(--${code === "AC" ? "pass" : code})`}), TITLES[code]);
    const mistakes = tally((entry) => entry.diagnosis || entry.behaviour)
        .filter(({entry, count}) => entry.diagnosis || count > 1).slice(0, SHOWN_MISTAKES);
    for (const {entry, count} of mistakes) {
        const name = entry.diagnosis || `Like ${entry.title}`;
        const detail = entry.diagnosis ? make("span", {className: "wide"}, entry.hint)
                                       : make("pre", {className: "wide"}, (entry.example || entry.failure).input || "");
        byId("mistakes").append(make("li", {}, link(name, () => filterBy(entry.diagnosis || entry.behaviour)),
                                     meter(count / mistakes[0].count, "accent"), make("span", {}, String(count)), detail));
    }
    if (!mistakes.length)
        byId("mistakes").append(make("li", {}, make("span", {className: "wide"}, "No submission behaves like a known wrong solution, or like another.")));
}

/* The standings. */

const COLUMNS = [
    {name: "Name", key: (entry) => entry.title, cell: (entry) => link(entry.title, () => choose(entry, true))},
    {name: "Verdict", key: (entry) => entry.verdict, cell: (entry) => verdictLabel(entry.verdict, entry.verdict)},
    {name: "Score", key: (entry) => entry.score, cell: (entry) => entry.fault ? "none" : points(entry.score)},
    {name: "Passed", key: (entry) => entry.passed, cell: (entry) => `${entry.passed}/${entry.total}`},
    {
        name: "Time of limit",
        key: (entry) => entry.share,
        cell: (entry) => entry.slowest ? make("span", {}, meter(entry.share, entry.share > 0.5 ? "TLE" : "accent"), duration(entry.slowest)) : "",
    },
    {name: "Mistake", key: (entry) => entry.diagnosis || "", cell: (entry) => entry.diagnosis},
];
const collator = new Intl.Collator("en", {numeric: true});
let sorting = {column: COLUMNS[2], sign: -1}, shown = [], chosen = null;

function sortBy(column) {
    const first = typeof column.key(submissions[0]) === "number" ? -1 : 1;
    sorting = {column, sign: sorting.column === column ? -sorting.sign : first};
    drawStandings();
}

function compare(a, b) {
    const [first, second] = [a, b].map(sorting.column.key);
    const order = typeof first === "number" ? first - second : collator.compare(first, second);
    return sorting.sign * order || b.passed - a.passed || collator.compare(a.title, b.title);
}

function drawStandings() {
    const wanted = byId("filter").value.trim().toLowerCase();
    const words = (entry) => [entry.title, entry.student?.id, entry.verdict, TITLES[entry.verdict], entry.diagnosis, entry.behaviour];
    shown = submissions.filter((entry) => words(entry).join("\n").toLowerCase().includes(wanted)).sort(compare);
    COLUMNS.forEach((column, index) => {
        const state = column !== sorting.column ? "none" : sorting.sign > 0 ? "ascending" : "descending";
        byId("standings").tHead.rows[0].cells[index].setAttribute("aria-sort", state);
    });
    byId("standings").tBodies[0].replaceChildren(...shown.map((entry) => entry.row));
    drawHeat();
}

/* The heat map. It is a canvas, because it may have millions of cells. */

const heat = {width: 0, height: 0, row: 0, column: 0};

function drawHeat() {
    const LARGEST_SIDE = 16000;
    const canvas = byId("heat"), room = canvas.closest(".scroll").clientWidth - 16;
    const fit = (size, count) => Math.min(size, LARGEST_SIDE / Math.max(count, 1));
    heat.width = fit(Math.max(4, Math.min(24, Math.floor(room / run.cases.length))), run.cases.length);
    heat.height = fit(Math.max(4, Math.min(16, Math.floor(320 / shown.length))), shown.length);
    canvas.width = heat.width * run.cases.length;
    canvas.height = heat.height * shown.length;
    const pen = canvas.getContext("2d"), gap = Math.min(heat.width, heat.height) >= 4 ? 1 : 0;
    for (const [letter, code] of Object.entries(CODES)) {
        pen.fillStyle = colour(code === "AC" ? "pass" : code);
        shown.forEach(({verdicts}, row) => {
            for (let at = verdicts.indexOf(letter); at >= 0; at = verdicts.indexOf(letter, at + 1))
                pen.fillRect(at * heat.width, row * heat.height, heat.width - gap, heat.height - gap);
        });
    }
    byId("cursor").hidden = true;
}

function pointAt(row, column) {
    heat.row = Math.max(0, Math.min(shown.length - 1, row));
    heat.column = Math.max(0, Math.min(run.cases.length - 1, column));
    const entry = shown[heat.row];
    if (!entry)
        return;
    const code = CODES[entry.verdicts[heat.column]];
    byId("cell").replaceChildren(`${entry.title} on ${run.cases[heat.column]}: `, verdictLabel(code, TITLES[code]),
                                 code === "SK" ? "" : `, ${duration(entry.cpu_us[heat.column] / 1000)}`);
    byId("cursor").hidden = false;
    byId("cursor").style.cssText = `left: ${heat.column * heat.width}px; top: ${heat.row * heat.height}px; ` +
                                   `width: ${heat.width}px; height: ${heat.height}px`;
}

function listenToHeat() {
    const MOVES = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]};
    const point = (event) => pointAt(Math.floor(event.offsetY / heat.height), Math.floor(event.offsetX / heat.width));
    byId("heat").onpointermove = point;
    byId("heat").onclick = (event) => {
        point(event);
        choose(shown[heat.row], true);
    };
    byId("heat").onkeydown = (event) => {
        const move = MOVES[event.key];
        if (move) {
            event.preventDefault();
            pointAt(heat.row + move[0], heat.column + move[1]);
            byId("cursor").scrollIntoView({block: "nearest", inline: "nearest"});
        } else if (event.key === "Enter") {
            choose(shown[heat.row], true);
        }
    };
}

/* The right route on a small example, a step at a time. */

function drawCell(pen, letter, style, isOpen, isGate) {
    const tint = colour({wall: "wall", floor: "line", mark: "ink"}[style] || style) || colour("quiet");
    const solid = style === "wall" || (isGate && !isOpen);
    pen.fillStyle = solid ? tint : colour("page");
    pen.fillRect(0.03, 0.03, 0.94, 0.94);
    if (isOpen) {
        pen.strokeStyle = tint;
        pen.lineWidth = 0.05;
        pen.setLineDash([0.12, 0.1]);
        pen.strokeRect(0.08, 0.08, 0.84, 0.84);
    }
    pen.fillStyle = solid ? colour("card") : tint;
    if (style !== "wall" && style !== "floor")
        pen.fillText(letter, 0.5, 0.54);
}

function drawRoute(canvas, trace, step) {
    const taken = trace.steps.slice(0, step + 1), open = new Set(), gates = new Set();
    for (const {opens = "", closes = ""} of trace.steps)
        [...opens + closes].forEach((letter) => gates.add(letter));
    for (const {opens = "", closes = ""} of taken) {
        [...opens].forEach((letter) => open.add(letter));
        [...closes].forEach((letter) => open.delete(letter));
    }
    const pen = canvas.getContext("2d"), side = canvas.width / trace.rows[0].length;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    Object.assign(pen, {font: "bold 0.55px ui-monospace, monospace", textAlign: "center", textBaseline: "middle"});
    trace.rows.forEach((line, row) => [...line].forEach((letter, column) => {
        pen.setTransform(side, 0, 0, side, column * side, row * side);
        drawCell(pen, letter, trace.styles[letter], open.has(letter), gates.has(letter));
    }));
    pen.setTransform(side, 0, 0, side, side / 2, side / 2);
    pen.setLineDash([]);
    Object.assign(pen, {strokeStyle: colour("accent"), lineWidth: 0.2, lineJoin: "round", lineCap: "round", globalAlpha: 0.3});
    pen.beginPath();
    taken.forEach(({row, column}) => pen.lineTo(column, row));
    pen.stroke();
    Object.assign(pen, {lineWidth: 0.08, globalAlpha: 1});
    pen.beginPath();
    taken.slice(-1).forEach(({row, column}) => pen.arc(column, row, 0.38, 0, 2 * Math.PI));
    pen.stroke();
    pen.resetTransform();
    return [...open].sort();
}

function routeView(trace) {
    const columns = trace.rows[0].length, last = Math.max(trace.steps.length - 1, 0);
    const side = Math.max(3, Math.min(56, Math.floor(420 / Math.max(columns, trace.rows.length))));
    const canvas = make("canvas", {className: "route", width: 2 * side * columns, height: 2 * side * trace.rows.length, style: `width: ${side * columns}px`});
    const slider = make("input", {type: "range", min: 0, max: last, value: last, ariaLabel: "Move"});
    const status = make("p", {className: "quiet", id: "move", ariaLive: "polite"});
    const show = (step) => {
        slider.value = step;
        const open = drawRoute(canvas, trace, Number(slider.value)), event = trace.steps[slider.value]?.event;
        status.textContent = [last && `Move ${slider.value} of ${last}`, event, open.length && `open: ${open.join(", ")}`]
                                 .filter((part) => part).join("; ");
    };
    const stepper = (id, text, change) => make("button", {type: "button", id, onclick: () => show(Number(slider.value) + change)}, text);
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", trace.rows.join(" / "));
    slider.oninput = () => show(slider.value);
    show(last);
    return make("div", {}, make("h3", {}, ["The right route", ...trace.notes].join(": ")), canvas,
                last && make("div", {className: "controls"}, stepper("back", "Back", -1), slider, stepper("next", "Next", 1)), status);
}

/* One submission. */

const block = (title, text) => make("div", {}, make("h3", {}, title), make("pre", {tabIndex: 0}, text || "(nothing)"));

function failureView(title, texts, verdict) {
    return make("div", {className: "pair"}, block(title, texts.input), block("Expected", texts.expected),
                verdict === "WA" && block("Printed", texts.output));
}

function choose(entry, focus) {
    if (!entry)
        return;
    chosen?.row.removeAttribute("aria-current");
    chosen = entry;
    entry.row.setAttribute("aria-current", "true");
    const {example, failure, evidence} = entry;
    const facts = [entry.student && `id ${entry.student.id}`, entry.late && "late", entry.language,
                   entry.slowest && `${duration(entry.slowest)} of ${duration(entry.time_limit_ms)}`,
                   entry.memory_kib && `${points(entry.memory_kib / 1024)} MiB`,
                   ...Object.entries(entry.points).map(([name, value]) => `${name} ${points(value)}`)];
    const stored = failure && failureView(`Input of ${failure.case}`, failure, entry.verdict);
    byId("details").replaceChildren(make(
        "div", {}, make("h2", {}, `${entry.title}: `, verdictLabel(entry.verdict, TITLES[entry.verdict])),
        make("p", {className: "quiet"}, facts.filter((fact) => fact).join(" \u00b7 "), make("br", {}), entry.path),
        ...entry.notes.map((note) => make("p", {}, note)),
        evidence && make("p", {className: "hint"}, "Behaves like ", make("strong", {}, entry.diagnosis),
                         ` on ${evidence.agreed} of ${evidence.compared} probes: ${entry.hint}`),
        example && failureView("Small failing input", example, entry.verdict),
        example?.trace.rows.length && routeView(example.trace),
        entry.message && block(failure ? `First failure, on ${failure.case}` : "Message", entry.message),
        entry.explanation && block("Cause", entry.explanation), !example && stored));
    if (focus)
        byId("details").focus();
}

function setTheme(dark) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    drawHeat();
    choose(chosen, false);
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
byId("standings").tHead.append(make("tr", {}, ...COLUMNS.map((column) => make("th", {scope: "col"}, link(column.name, () => sortBy(column))))));
for (const entry of submissions)
    entry.row = make("tr", {}, ...COLUMNS.map((column) => make("td", {}, column.cell(entry))));
byId("filter").oninput = drawStandings;
byId("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
prefersDark.onchange = () => setTheme(prefersDark.matches);
addEventListener("resize", drawHeat);
setTheme(prefersDark.matches);
drawOverview();
drawStandings();
listenToHeat();
choose(tally((entry) => entry.diagnosis)[0]?.entry || shown.find((entry) => entry.verdict !== "AC") || shown[0], false);
