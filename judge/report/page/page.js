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

/** Without case and accents. Some letters have a stroke, which Unicode does not split off. */
function fold(text) {
    const STROKED = {"\u00f8": "o", "\u0142": "l", "\u0111": "d", "\u0131": "i", "\u00df": "ss", "\u00e6": "ae"};
    return text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[^ -~]/g, (letter) => STROKED[letter] || letter);
}

function groupBy(key) {
    const groups = new Map();
    for (const entry of submissions.filter(key))
        (groups.get(key(entry)) || groups.set(key(entry), []).get(key(entry))).push(entry);
    return [...groups.values()].sort((a, b) => b.length - a.length);
}

const fails = (entry, column) => !"AS".includes(entry.verdicts[column]);
const mistakeOf = (entry) => entry.diagnosis || entry.behaviour;

for (const entry of submissions) {
    entry.title = entry.student ? entry.student.name : entry.path;
    entry.key = entry.student ? entry.student.id : entry.path;
    entry.slowest = entry.cpu_us.reduce((a, b) => Math.max(a, b), 0) / 1000;
    entry.share = entry.slowest / (entry.time_limit_ms || run.time_limit_ms);
}
for (const entry of groupBy((entry) => entry.key).filter((group) => group.length > 1).flat())
    entry.key = entry.path;
for (const entry of groupBy((entry) => entry.title).filter((group) => group.length > 1).flat())
    entry.title += ` (${entry.key})`;
for (const entry of submissions)
    entry.words = fold([entry.title, entry.student?.id, TITLES[entry.verdict], mistakeOf(entry)].join("\n"));

/* The address. It holds all that the reader has chosen: student, case, filter, order, and the
 * mistake or the failed case that the standings are narrowed to. */

const chosenIn = (name) => new URLSearchParams(location.hash.slice(1)).get(name) || "";

function go(changes, replaces = false) {
    const state = new URLSearchParams(location.hash.slice(1));
    for (const [name, value] of Object.entries(changes))
        value ? state.set(name, value) : state.delete(name);
    if (String(state) !== location.hash.slice(1))
        history[replaces ? "replaceState" : "pushState"](null, "", `#${state}`);
    draw();
}

function narrow(changes) {
    go({filter: "", mistake: "", failed: "", ...changes});
    byId("ranking").focus({preventScroll: true});
    byId("ranking").scrollIntoView({block: "start"});
}

/* The overview. */

function bar(name, choice, count, most, tint, detail) {
    return make("li", {}, link(name, () => narrow(choice)), meter(count / most, tint), make("span", {}, String(count)), detail);
}

const remark = (text) => make("li", {}, make("span", {className: "wide"}, text));

/** How it ended, and the last that its runtime said. */
function crashOf({message}) {
    const [ending, ...log] = message.split("\n");
    return `${[ending, ...log.slice(-1)].join(": ")}\n`;
}

function drawMistakes() {
    const mistakes = groupBy(mistakeOf).filter((group) => group[0].diagnosis || group.length > 1);
    for (const group of mistakes) {
        const [entry] = group, input = entry.example ? entry.example.input : inputOf(entry, entry.failures[0].case);
        const detail = entry.diagnosis ? make("span", {className: "wide"}, entry.hint)
                                       : make("pre", {className: "wide"}, input && entry.verdict === "RE" && crashOf(entry), input || entry.message);
        byId("mistakes").append(bar(entry.diagnosis || `Like ${entry.title}`, {mistake: mistakeOf(entry)},
                                    group.length, mistakes[0].length, "accent", detail));
    }
    if (!mistakes.length)
        byId("mistakes").append(remark(run.no_diagnosis ? "Mistakes were not looked for, because of --no-diagnosis."
                                                        : "No submission behaves like a known wrong solution, or like another."));
}

function drawHardest(most) {
    const failed = run.cases.map((name, column) => ({name, count: submissions.filter((entry) => fails(entry, column)).length}))
                            .filter(({count}) => count).sort((a, b) => b.count - a.count);
    const showAll = () => {
        drawHardest(Infinity);
        byId("hardest").children[most].firstChild.focus();
    };
    byId("hardest").replaceChildren(...failed.slice(0, most).map(({name, count}) => bar(name, {failed: name}, count, submissions.length, "WA")));
    if (!failed.length || failed.length > most)
        byId("hardest").append(remark(failed.length ? link(`Show all ${failed.length}`, showAll) : "No program fails a case."));
}

function drawOverview() {
    document.title = `${run.problem}: results`;
    byId("title").textContent = run.problem;
    byId("summary").textContent =
        `${plural(submissions.length, "submission")}, ${plural(run.cases.length, "case")}, ` +
        `${duration(run.time_limit_ms)} and ${points(run.memory_limit_kib / 1024)} MiB a case. ` +
        `Sandbox: ${run.sandbox.join(", ") || "none"}.`;
    for (const {0: {verdict}, length} of groupBy((entry) => entry.verdict))
        byId("verdicts").append(bar(TITLES[verdict], {filter: verdict}, length, submissions.length, verdict));
    for (const code of Object.keys(TITLES).filter((code) => submissions.some((entry) => entry.verdicts.includes(code[0]))))
        byId("legend").append(make("span", {className: "swatch", style: `background: var(--${code === "AC" ? "pass" : code})`}), TITLES[code]);
    drawMistakes();
    drawHardest(6);
}

/* The standings. */

const COLUMNS = [
    {name: "Name", key: (entry) => entry.title, cell: (entry) => link(entry.title, () => openPanel(entry, chosenIn("failed")))},
    {name: "Verdict", key: (entry) => entry.verdict, cell: (entry) => verdictLabel(entry.verdict, entry.verdict)},
    {name: "Score", key: (entry) => entry.score, cell: (entry) => entry.fault ? "none" : points(entry.score)},
    {name: "Passed", key: (entry) => entry.passed, cell: (entry) => `${entry.passed}/${entry.total}`},
    {
        name: "Time",
        key: (entry) => entry.share,
        cell: (entry) => entry.slowest ? make("span", {}, meter(entry.share, entry.share > 0.5 ? "TLE" : "accent"), duration(entry.slowest)) : "",
    },
    {name: "Mistake", key: (entry) => entry.diagnosis || "", cell: (entry) => entry.diagnosis},
];
const collator = new Intl.Collator("en", {numeric: true});
let shown = [];

/** An order is a column's name, with a minus in front if it descends. */
function sorting() {
    const column = COLUMNS.find(({name}) => name === chosenIn("order").replace(/^-/, ""));
    return column ? {column, sign: chosenIn("order").startsWith("-") ? -1 : 1} : {column: COLUMNS[2], sign: -1};
}

function sortBy(column) {
    const descends = sorting().column === column ? sorting().sign > 0 : typeof column.key(submissions[0]) === "number";
    go({order: `${descends ? "-" : ""}${column.name}`});
}

function drawStandings() {
    const {column, sign} = sorting(), mistake = chosenIn("mistake"), failed = run.cases.indexOf(chosenIn("failed"));
    const words = fold(chosenIn("filter")).split(/[\s,]+/);
    const has = (entry, word) => TITLES[word.toUpperCase()] ? entry.verdict === word.toUpperCase() : entry.words.includes(word);
    const compare = (a, b) => {
        const [first, second] = [a, b].map(column.key);
        const order = typeof first === "number" ? first - second : collator.compare(first, second);
        return sign * order || b.passed - a.passed || collator.compare(a.title, b.title);
    };
    shown = submissions.filter((entry) => (!mistake || mistakeOf(entry) === mistake) && (failed < 0 || fails(entry, failed)) &&
                                          words.every((word) => has(entry, word))).sort(compare);
    COLUMNS.forEach((other, index) => byId("standings").tHead.rows[0].cells[index]
        .setAttribute("aria-sort", other !== column ? "none" : sign > 0 ? "ascending" : "descending"));
    const body = byId("standings").tBodies[0];
    if (body.rows.length !== shown.length || shown.some((entry, row) => entry.row !== body.rows[row]))
        body.replaceChildren(...shown.map((entry) => entry.row));
    if (byId("filter").value !== chosenIn("filter"))
        byId("filter").value = chosenIn("filter");
    const reason = failed >= 0 ? ` fail ${run.cases[failed]}` : mistake ? " make this mistake" : "";
    byId("narrowed").replaceChildren(`${shown.length} of ${submissions.length}${reason}. `,
                                     reason || chosenIn("filter") ? link("Show everybody", () => narrow({})) : "");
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
        openPanel(shown[heat.row], run.cases[heat.column]);
    };
    byId("heat").onkeydown = (event) => {
        const move = MOVES[event.key];
        if (move) {
            event.preventDefault();
            pointAt(heat.row + move[0], heat.column + move[1]);
            byId("cursor").scrollIntoView({block: "nearest", inline: "nearest"});
        } else if (event.key === "Enter") {
            openPanel(shown[heat.row], run.cases[heat.column]);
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
    const taken = trace.steps.slice(0, step + 1), open = new Set(), gates = new Set(trace.gates);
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
let chosen = null, chosenCase = "", focusedBefore = null;

function inputOf(entry, column) {
    const name = run.cases[column];
    return Object.keys(run.inputs).includes(name) ? run.inputs[name] : entry.failure?.case === name ? entry.failure.input : "";
}

function failureView(input, {expected, output, message}, verdict) {
    const hasTexts = expected || output;
    return make("div", {}, make("div", {className: "pair"}, (input || hasTexts) && block("Input", input),
                                hasTexts && block("Expected", expected), hasTexts && verdict === "WA" && block("Printed", output)),
                block("Reason", message));
}

/** The arguments are taken off the front of the input's text, to get a block of their own. */
function storedFailureView(entry, failure, verdict) {
    const name = run.cases[failure.case], input = inputOf(entry, failure.case);
    const {arguments: words = "", files = []} = Object.keys(run.extras).includes(name) ? run.extras[name] : {};
    const front = words && `[arguments] ${words}\n`;
    return make("div", {}, make("div", {className: "wrapped"}, words && block("Arguments", words), files.length && block("Files", files.join("\n"))),
                failureView(input.startsWith(front) ? input.slice(front.length) : input, failure, verdict));
}

function caseView(entry, column) {
    const code = CODES[entry.verdicts[column]], failure = entry.failures.find((failure) => failure.case === column);
    return make("div", {id: "case"},
                make("h2", {}, `Case ${run.cases[column]}: `, verdictLabel(code, TITLES[code])),
                make("p", {className: "quiet"}, code !== "SK" && `${duration(entry.cpu_us[column] / 1000)}. `,
                     link("Who fails this case?", () => narrow({failed: run.cases[column]}))),
                failure ? storedFailureView(entry, failure, code)
                        : fails(entry, column) && make("p", {}, `Only the first ${entry.failures.length} of this program's failures have their texts here.`));
}

function scoreView(entry) {
    if (entry.fault)
        return make("p", {id: "score", className: "hint"}, `The mark is withheld, because the judge failed: ${entry.fault}`);
    const groups = run.groups.map(({name, points: most}) => make(
        "li", {}, make("span", {}, name), meter(most && entry.points[name] / most, "AC"),
        make("span", {}, `${points(entry.points[name])} of ${points(most)}`)));
    return make("div", {id: "score"}, make("p", {}, make("strong", {}, `Score ${points(entry.score)} of ${points(run.max_score)}`)),
                make("ul", {className: "bars"}, ...groups));
}

/** A suspect gets its `element`, if its line is in the listing. */
function sourceView({name, text, cut}, suspects) {
    const lines = text.replace(/\n$/, "").split("\n").map((line) => make("span", {}, `${line}\n`));
    suspects.forEach((suspect, index) => {
        const line = suspect.file === name && lines[suspect.line - 1];
        if (!line)
            return;
        suspect.element = Object.assign(line, {className: "suspect", tabIndex: -1, title: `Suspect ${index + 1}`});
        line.dataset.rank = index + 1;
    });
    return make("details", {className: "source", open: true}, make("summary", {}, `Source of ${name}`),
                make("pre", {tabIndex: 0, className: suspects.length ? "ranked" : ""}, ...lines, cut && `[... ${plural(cut, "more byte")}]`));
}

function showLine(element) {
    element.closest("details").open = true;
    element.focus({preventScroll: true});
    element.scrollIntoView({block: "center", inline: "start"});
}

function suspectsView(suspects) {
    const item = ({file, line, element}) => make("li", {}, element ? link(`${file}:${line}`, () => showLine(element)) : `${file}:${line}`);
    return make("div", {id: "suspects"}, make("h3", {}, "Suspected lines, as marked in the source"),
                make("ol", {}, ...suspects.map(item)));
}

function explanationView(entry) {
    return make("div", {id: "explanation", className: "wrapped"},
                entry.explanation ? block("Cause and fix", entry.explanation)
                                  : make("p", {className: "quiet"}, "No fix was looked for. That takes --explain."));
}

function drawPanel(entry, caseName) {
    chosen?.row.removeAttribute("aria-current");
    [chosen, chosenCase] = [entry, caseName];
    entry.row.setAttribute("aria-current", "true");
    const {example, evidence} = entry, asked = run.cases.indexOf(caseName), first = entry.failures[0];
    const facts = [entry.student && `id ${entry.student.id}`, entry.late && "late", entry.language,
                   entry.slowest && `${duration(entry.slowest)} of ${duration(entry.time_limit_ms)}`,
                   entry.memory_kib && `${points(entry.memory_kib / 1024)} MiB`];
    const suspects = (entry.suspects || []).map((suspect) => ({...suspect}));
    const sources = entry.listing.map((file) => sourceView(file, suspects));
    byId("details").replaceChildren(make(
        "div", {}, make("button", {type: "button", id: "leave", onclick: leavePanel}, "Back to the list"),
        make("h2", {}, `${entry.title}: `, verdictLabel(entry.verdict, TITLES[entry.verdict])),
        make("p", {className: "quiet"}, facts.filter((fact) => fact).join(" \u00b7 "), make("br", {}), entry.path),
        scoreView(entry), ...entry.notes.map((note) => make("p", {}, note)),
        evidence && make("p", {className: "hint"}, "Behaves like ", make("strong", {}, entry.diagnosis),
                         ` on ${evidence.agreed} of ${evidence.compared} probes: ${entry.hint}`),
        asked >= 0 && caseView(entry, asked),
        asked < 0 && example && make("div", {id: "example"}, make("h2", {}, "A small input that it fails"),
                                     failureView(example.input, example, entry.verdict),
                                     example.trace.rows.length && routeView(example.trace)),
        asked < 0 && first && caseView(entry, first.case),
        !first && entry.message && !entry.fault && block("Message", entry.message),
        first && entry.verdict !== "JE" && explanationView(entry), suspects.length && suspectsView(suspects), ...sources));
    /* Each listing starts at its likeliest line. */
    for (const {element} of suspects.filter(({element}) => element).reverse())
        element.parentElement.scrollTop = element.offsetTop - element.parentElement.clientHeight / 2;
}

function openPanel(entry, caseName) {
    if (!entry)
        return;
    focusedBefore = document.activeElement === byId("heat") ? byId("heat") : entry.row.querySelector("button");
    go({student: entry.key, case: caseName});
    byId("details").focus({preventScroll: true});
    byId("details").scrollIntoView({block: "start"});
}

function leavePanel() {
    const target = focusedBefore || chosen.row.querySelector("button");
    (target.isConnected ? target : byId("filter")).focus();
}

function draw() {
    drawStandings();
    drawHeat();
    const entry = submissions.find(({key}) => key === chosenIn("student")) || groupBy((entry) => entry.diagnosis)[0]?.[0] ||
                  submissions.find(({verdict}) => verdict !== "AC") || submissions[0];
    if (entry !== chosen || chosenIn("case") !== chosenCase)
        drawPanel(entry, chosenIn("case"));
}

function setTheme(dark) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    chosen?.row.removeAttribute("aria-current");
    chosen = null;
    draw();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
byId("standings").tHead.append(make("tr", {}, ...COLUMNS.map((column) => make("th", {scope: "col"}, link(column.name, () => sortBy(column))))));
for (const entry of submissions)
    entry.row = make("tr", {}, ...COLUMNS.map((column) => make("td", {}, column.cell(entry))));
byId("filter").oninput = () => go({filter: byId("filter").value}, chosenIn("filter") !== "");
byId("details").onkeydown = (event) => event.key === "Escape" ? leavePanel() : undefined;
byId("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
prefersDark.onchange = () => setTheme(prefersDark.matches);
addEventListener("resize", drawHeat);
addEventListener("popstate", () => {
    const wasInPanel = byId("details").contains(document.activeElement);
    draw();
    if (wasInPanel)
        leavePanel();
});
drawOverview();
setTheme(prefersDark.matches);
listenToHeat();
