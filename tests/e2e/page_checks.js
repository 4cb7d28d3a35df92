// Uses the reports of page_test.c in Chromium as a teacher would, and prints a line for each check.
"use strict";

const assert = require("assert"), {spawn} = require("child_process"), {pathToFileURL} = require("url");

const browser = spawn("chromium", [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--user-data-dir=profile", "--remote-debugging-pipe",
    ...process.getuid() === 0 ? ["--no-sandbox"] : [],
], {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"]});
const waiting = new Map(), thrown = [];
let sent = 0, unread = "", sessionId;

browser.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const message of messages.map((json) => JSON.parse(json))) {
        if (message.method === "Runtime.exceptionThrown")
            thrown.push(message.params.exceptionDetails.exception.description);
        waiting.get(message.id || message.method)?.(message);
    }
});

const next = (key) => new Promise((resolve) => waiting.set(key, resolve));

async function send(method, params = {}) {
    browser.stdio[3].write(`${JSON.stringify({id: ++sent, method, params, sessionId})}\0`);
    const {result, error} = await next(sent);
    assert.ifError(error);
    return result;
}

async function inPage(action, ...values) {
    const {result, exceptionDetails} = await send("Runtime.evaluate", {
        expression: `(${action})(...${JSON.stringify(values)})`, returnByValue: true, awaitPromise: true});
    assert.ifError(exceptionDetails?.exception.description);
    return result.value;
}

const loading = (method, params) => Promise.all([next("Page.loadEventFired"), send(method, params)]);
const texts = (selector) => inPage((all) => Array.from(document.querySelectorAll(all), (found) => found.textContent), selector);
const text = async (selector) => (await texts(selector)).join("\n");
const names = () => texts("#standings tbody button");
const focused = () => inPage(() => document.activeElement.id || document.activeElement.textContent);
const back = () => inPage(() => new Promise((resolve) => {
    addEventListener("popstate", () => setTimeout(resolve), {once: true});
    history.back();
}));

async function visit(file, width = 1280) {
    await send("Emulation.setDeviceMetricsOverride", {width, height: 800, deviceScaleFactor: 1, mobile: false});
    await loading("Page.navigate", {url: "about:blank"});
    await loading("Page.navigate", {url: String(pathToFileURL(file))});
}

/** With the mouse, at that share of the element's width and height. */
async function press(selector, label = "", across = 0.5, down = 0.5) {
    const place = await inPage((all, wanted, x, y) => {
        const found = [...document.querySelectorAll(all)].find((element) => element.textContent.startsWith(wanted));
        found.scrollIntoView({block: "center"});
        const box = found.getBoundingClientRect();
        return {x: box.left + x * box.width, y: box.top + y * box.height};
    }, selector, label, across, down);
    for (const type of ["mousePressed", "mouseReleased"])
        await send("Input.dispatchMouseEvent", {type, button: "left", clickCount: 1, ...place});
}

const strike = (key) => send("Input.dispatchKeyEvent", {type: "keyDown", key});

async function filter(words) {
    await press("#filter");
    await inPage(() => document.querySelector("input").select());
    await send("Input.insertText", {text: words});
    return names();
}

/** The colour of the first such letter's cell in the drawn route. */
const cellColour = (letters) => inPage((pattern) => {
    const canvas = document.querySelector("canvas.route");
    const columns = canvas.getAttribute("aria-label").split(" / ").map((row) => row.search(pattern));
    const row = columns.findIndex((column) => column >= 0), side = canvas["height"] / columns.length;
    return canvas["getContext"]("2d").getImageData((columns[row] + 0.2) * side, (row + 0.17) * side, 1, 1).data.join();
}, letters);

const HOSTILE = "<img src=x onerror=alert(1)>", CLOSED_DOORS = ["201,60,44,255", "26,127,85,255", "29,95,209,255"];
const checks = {
    async "a heading sorts both ways"() {
        assert.strictEqual((await names())[0], "Cy");
        await press("th button", "Name");
        const up = await names();
        await press("th button", "Name");
        assert.deepStrictEqual(await names(), up.reverse());
    },
    async "users' text stays text"() {
        await press("td button", HOSTILE);
        assert.match(await text("#details"), /<\/script><img/);
        assert.deepStrictEqual(await inPage(() => [document.images.length, performance.getEntriesByType("resource").length]), [0, 0]);
    },
    async "the hardest case leads to those who fail it"() {
        assert.deepStrictEqual((await texts("#hardest li")).slice(0, 2), ["long24", "zero22"]);
        await press("#hardest button", "sample");
        assert.deepStrictEqual(await names(), [HOSTILE]);
    },
    async "a cell opens its own case"() {
        await filter("img");
        await press("#heat", "", 0.9);
        assert.match(await text("#case"), /^Case zero: Wrong answer.*Input0 0\nExpected0\n/s);
        await strike("Escape");
        for (const key of ["ArrowLeft", "Enter"])
            await strike(key);
        assert.match(await text("#case h2"), /^Case long/);
    },
    async "the panel has score, groups and source"() {
        await press("td button", "Zoë");
        assert.strictEqual(await text("#score"), "Score 3.33 of 10each3.33 of 10");
        assert.match(await text(".source"), /Source of a\.c.*mistake 0/s);
    },
    async "a withheld mark has its reason"() {
        await press("td button", "Perl");
        assert.match(await text("#score"), /withheld.*no-such-perl/);
    },
    async "the address survives reload and Back"() {
        await press("th button", "Name");
        const listed = await filter("lee");
        await press("td button", "Ann Lee (2)");
        await loading("Page.reload");
        assert.deepStrictEqual(await names(), listed);
        assert.match(await text("#details h2"), /^Ann Lee \(2\)/);
        await back();
        await back();
        assert.strictEqual((await names()).length, 27);
        assert.strictEqual(await text("th[aria-sort=ascending]"), "Name");
    },
    async "texts are cut around their difference"() {
        await press("td button", "Ann Lee (1)");
        const [, expected, printed, reason] = await texts("#case pre");
        assert.match(expected, /^\[\.\.\. from line 89\d\]\n.*\n900\n.*more bytes\]/s);
        assert.match(printed, /^\[\.\.\. from line 89\d\]\n.*\noops\n/s);
        assert.match(reason, /oops/);
    },
    async "the filter ignores accents and word order"() {
        assert.deepStrictEqual(await filter("SORENSEN zoe"), ["Zoë Sørensen"]);
        assert.deepStrictEqual(await filter("CE"), ["Broken"]);
    },
    async "every mistake is listed"() {
        assert.strictEqual((await texts("#mistakes button")).length, 11);
    },
    async "no diagnosis claims nothing"() {
        await visit("undiagnosed.html");
        assert.match(await text("#mistakes"), /^Mistakes were not looked for/);
    },
    async "printing gives every student"() {
        await send("Emulation.setEmulatedMedia", {media: "print"});
        const hidden = await inPage(() => [...document.querySelectorAll(".scroll")].map((box) => box.scrollHeight - box.clientHeight));
        await send("Emulation.setEmulatedMedia", {media: ""});
        assert.deepStrictEqual(hidden, [0, 0]);
    },
    async "a phone shows a mistake's students and clips nothing"() {
        await visit("sum.html", 390);
        const clipped = () => inPage(() => [...document.querySelectorAll("html, .scroll, button, pre, section")]
            .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML.slice(0, 80)));
        assert.deepStrictEqual(await clipped(), []);
        await press("#mistakes button");
        assert.strictEqual((await names()).length, 2);
        assert.ok(await inPage(() => document.querySelector("tbody").getBoundingClientRect().bottom < innerHeight));
        await press("td button");
        assert.deepStrictEqual(await clipped(), []);
    },
    async "focus returns to its row"() {
        for (const leave of [() => strike("Escape"), () => press("#leave"), back]) {
            await press("td button", "Zoë");
            assert.strictEqual(await focused(), "details");
            await leave();
            assert.strictEqual(await focused(), "Zoë Sørensen");
        }
    },
    async "the theme changes"() {
        const background = () => inPage(() => getComputedStyle(document.body).backgroundColor), before = await background();
        await press("#theme");
        assert.notStrictEqual(await background(), before);
    },
    async "suspects are numbered in the source, and lead to their lines"() {
        await visit("tool.html");
        await press("td button", "tool/index.py");
        const marks = await inPage(() => Array.from(document.querySelectorAll(".suspect"),
                                                    (line) => getComputedStyle(line, "::after").content + line.textContent.slice(0, 7)));
        assert.deepStrictEqual(marks, ['"2"numbers', '"1"print(n']);
        assert.deepStrictEqual(await texts("#suspects li"), ["index.py:4", "index.py:1", "<img src=x>.py:2"]);
        await press("#suspects button", "index.py:1");
        assert.strictEqual(await focused(), "numbers = [1]\n");
        assert.strictEqual(await inPage(() => document.images.length), 0);
    },
    async "it says why there is no fix"() {
        await visit("tool.html");
        await press("td button", "tool/index.py");
        assert.strictEqual(await text("#explanation pre"), "No fix found among 7 edits.");
        await press("td button", "tool/zero.py");
        assert.match(await text("#explanation"), /^No fix was looked for/);
        assert.deepStrictEqual(await texts(".suspect, #suspects"), []);
    },
    async "a case has its arguments and files"() {
        await visit("tool.html");
        assert.deepStrictEqual((await texts("#case h3")).slice(0, 3), ["Arguments", "Files", "Input"]);
        const [words, files, input] = await texts("#case pre");
        assert.deepStrictEqual([words, files], ["-n '<img src=x>' data.txt", "data.txt"]);
        assert.match(input, /^\[the file data\.txt.*1 2\n$/s);
    },
    async "a group has one kind of crash"() {
        await visit("tool.html");
        assert.match(await text("#mistakes pre"), /^exit status 1: IndexError/);
        await press("#mistakes button");
        assert.deepStrictEqual(await names(), ["tool/index.py", "tool/other-index.py"]);
    },
    async "each reason is beside its own input"() {
        await visit("doors.html");
        await press("td button", "or-keys");
        for (const part of ["#example", "#case"]) {
            const [, expected, printed, reason] = await texts(`${part} pre`);
            assert.ok(reason.includes(expected.trim()) && reason.includes(printed.trim()), reason);
        }
    },
    async "a door flips when the route is stepped"() {
        await visit("doors.html");
        await press("td button", "or-keys");
        while (!(await text("#move")).startsWith("Move 0"))
            await press("#back");
        assert.ok(CLOSED_DOORS.includes(await cellColour("[ABC]")));
        await press("#next");
        assert.ok(!CLOSED_DOORS.includes(await cellColour("[ABC]")));
    },
    async "a door that never opens is drawn closed"() {
        await visit("doors.html");
        await press("td button", "all-open");
        assert.match(await text("#example"), /no route/);
        assert.ok(CLOSED_DOORS.includes(await cellColour("[ABC]")));
    },
};

(async () => {
    const {targetId} = await send("Target.createTarget", {url: "about:blank"});
    ({sessionId} = await send("Target.attachToTarget", {targetId, flatten: true}));
    await send("Page.enable");
    await send("Runtime.enable");
    for (const [name, check] of Object.entries(checks)) {
        try {
            await visit("sum.html");
            await check();
            assert.deepStrictEqual(thrown.splice(0), []);
            console.log(`passed: ${name}`);
        } catch (error) {
            console.log(`FAILED: ${name}: ${error.message}`);
            process.exitCode = 1;
        }
    }
    browser.stdio[3].end();
})();
