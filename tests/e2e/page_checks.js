// Uses the report of reports_test.c as a reader would, and leaves the outcome in the page's title.
{
    /** @type {(selector: string) => any} */
    const find = (selector) => document.querySelector(selector);
    const buttons = (selector) => Array.from(document.querySelectorAll(selector), (/** @type {any} */ button) => button);
    const names = () => buttons("#standings tbody button").map((button) => button.textContent);
    const press = (selector, text) => buttons(selector).find((button) => button.textContent === text).click();
    const key = (name) => find("#heat").dispatchEvent(new KeyboardEvent("keydown", {key: name}));
    const doorPixel = () => {
        const canvas = find(".route"), door = canvas.getAttribute("aria-label").split(" / ").map((row) => row.search(/[ABC]/));
        const row = door.findIndex((column) => column >= 0), side = canvas.height / door.length;
        return canvas.getContext("2d").getImageData((door[row] + 0.2) * side, (row + 0.17) * side, 1, 1).data.join();
    };
    const checks = {
        "the best comes first": () => names().length === 5 && names()[0] === "Cy",
        "a heading sorts, both ways": () => {
            press("th button", "Name");
            const up = names();
            press("th button", "Name");
            return up[1] === "Ann Lee" && names().join() === up.reverse().join();
        },
        "a name stays text": () => names().includes("<img src=x onerror=alert(1)>") && !find("img"),
        "an output stays text": () => {
            press("td button", "<img src=x onerror=alert(1)>");
            return find("#details").textContent.includes("</" + "script><img") && !find("img");
        },
        "the keyboard moves over the heat map": () => {
            key("ArrowDown");
            key("ArrowRight");
            key("Enter");
            return find("#cell").textContent.startsWith("Cy on sample-2: Accepted") && find("#details h2").textContent.startsWith("Cy");
        },
        "a mistake filters": () => {
            press("#mistakes button", "or-keys");
            return names().join() === "Ann Lee";
        },
        "a door flips when the route is stepped": () => {
            press("td button", "Ann Lee");
            const open = doorPixel();
            for (let i = 0; i < 9; i++)
                find("#back").click();
            const closed = doorPixel();
            find("#next").click();
            return open !== closed && doorPixel() === open && find("#move").textContent.startsWith("Move 1 of 6; opens");
        },
        "the theme changes": () => {
            const before = getComputedStyle(document.body).backgroundColor;
            find("#theme").click();
            return getComputedStyle(document.body).backgroundColor !== before;
        },
        "nothing sticks out sideways": () => document.documentElement.scrollWidth <= innerWidth,
        "nothing is fetched": () => performance.getEntriesByType("resource").length === 0,
    };
    const failed = Object.keys(checks).filter((name) => {
        document.title = `threw: ${name}`;
        return !checks[name]();
    });
    document.title = failed.length ? `failed: ${failed.join("; ")}` : `${Object.keys(checks).length} checks passed`;
}
