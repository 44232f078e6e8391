// Two things that Hawtio 4.2 lacks. BrowserTest covers both.

// It draws no diagram of a route that has an error handler, so it is not shown one.
const parse = DOMParser.prototype.parseFromString;
DOMParser.prototype.parseFromString = function (text, type) {
  const xml = parse.call(this, text, type);
  xml.querySelectorAll("route > errorHandler").forEach((handler) => handler.remove());
  return xml;
};

// It has no links to an MBean, so those of the status page are followed by clicking through the tree.
async function click(selector) {
  for (let tries = 0; tries < 1200 && !document.querySelector(selector); tries++) {
    // The tree may be drawn again, closed, while Hawtio starts.
    document.querySelector('[id^="io.sluice"][id$="-folder"][aria-expanded="false"] button')?.click();
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  document.querySelector(selector)?.click();
}

async function follow(link) {
  await click(`#${CSS.escape("io.sluice-folder-Feed-folder-" + link.get("feed"))} button`);
  if (link.has("show")) {
    await click('a[href$="/jmx/operations"]');
    // This opens the operation's form. Only the operator presses Execute.
    await click(`li[aria-labelledby^="operation ${CSS.escape(link.get("show"))}("] button[aria-label="Details"]`);
  }
}

const link = new URLSearchParams(location.hash.slice(1));
if (link.has("feed")) {
  follow(link);
}
