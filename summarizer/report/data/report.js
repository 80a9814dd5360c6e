"use strict";
// Pages, filters and search. Each packed page is a gzipped JSON list of articles, already escaped as HTML.

const element = (id) => document.getElementById(id);
const { pageSize, sources, articles } = JSON.parse(element("catalogue").textContent);
const packedPages = document.querySelectorAll("script.page");
const searchTexts = [];
const everything = articles.map((_, number) => number);
const pageOf = (number) => Math.floor(number / pageSize);
const format = (count) => count.toLocaleString("en");

let matches = everything;
let page = 0;
// Unpacking is asynchronous, so an older request must give way to a newer one.
let latestFilter = 0;
let latestShow = 0;

async function unpack(index) {
  const binary = atob(packedPages[index].textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&#34;": '"', "&#39;": "'" };
const unaccented = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
const fold = (text) => unaccented(text).toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
// A phrase in quotation marks is one term, also while its closing mark is still to be typed.
const termsOf = (query) => [...fold(query).matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);

function searchText(html) {
  const [, keys] = html.match(/data-keys="([^"]*)"/);
  const text = keys + html.replace(/<(small|h4)\b.*?<\/\1>|<[^>]*>/gs, "");
  return fold(text.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]));
}

function describe(text, isBusy) {
  element("range").textContent = text;
  element("articles").setAttribute("aria-busy", isBusy);
}

function showPlace() {
  const pages = Math.max(1, Math.ceil(matches.length / pageSize));
  const last = Math.min(matches.length, (page + 1) * pageSize);
  const range = `${format(page * pageSize + 1)}–${format(last)} of ${format(matches.length)}`;
  describe(matches.length ? range : "No matches", false);
  Object.assign(element("page"), { value: page + 1, max: pages, disabled: pages === 1 });
  const focused = document.activeElement;
  element("previous").disabled = page === 0;
  element("next").disabled = page === pages - 1;
  if (focused.disabled) element("page").focus({ preventScroll: true });
}

async function show(wanted) {
  const request = ++latestShow;
  page = Math.max(0, Math.min(Math.floor(wanted) || 0, pageOf(matches.length - 1)));
  const numbers = matches.slice(page * pageSize, (page + 1) * pageSize);
  const indexes = [...new Set(numbers.map(pageOf))];
  const unpacked = await Promise.all(indexes.map(unpack));
  if (request !== latestShow) return;
  element("articles").innerHTML = numbers
    .map((number) => unpacked[indexes.indexOf(pageOf(number))][number % pageSize])
    .join("");
  showPlace();
  if (element("reading").getBoundingClientRect().top < 0) element("reading").scrollIntoView();
}

async function filter() {
  const request = ++latestFilter;
  latestShow++;
  const [status, source] = [element("status").value, element("source").value];
  const words = termsOf(element("search").value);
  const found = [];
  for (const [number, [, itsSource, statuses]] of articles.entries()) {
    if (!statuses.includes(status) || (source && itsSource !== Number(source))) continue;
    const index = pageOf(number);
    if (words.length && !searchTexts[index]) {
      describe(`Searching, ${Math.floor((100 * number) / articles.length)}%`, true);
      searchTexts[index] = (await unpack(index)).map(searchText);
      if (request !== latestFilter) return;
    }
    if (words.every((word) => searchTexts[index][number % pageSize].includes(word))) found.push(number);
  }
  matches = found;
  await show(0);
}

async function followLink() {
  const number = articles.findIndex(([id]) => location.hash === `#document-${id}`);
  if (number < 0) return;
  const id = location.hash.slice(1);
  if (!element(id)) {
    latestFilter++;
    for (const name of ["search", "status", "source"]) element(name).value = "";
    matches = everything;
    await show(pageOf(number));
  }
  element(id)?.scrollIntoView();
}

function showReasons() {
  element("articles").classList.toggle("reasons", element("why").checked);
}

if (articles.length) {
  sources.forEach((name, number) => element("source").add(new Option(name, number)));
  element("search").addEventListener("input", filter);
  element("status").addEventListener("change", filter);
  element("source").addEventListener("change", filter);
  element("page").addEventListener("change", () => show(element("page").value - 1));
  element("previous").addEventListener("click", () => show(page - 1));
  element("next").addEventListener("click", () => show(page + 1));
  element("why").addEventListener("change", showReasons);
  addEventListener("hashchange", followLink);
  element("controls").hidden = false;
  showReasons(); // a browser may restore the box on reloading
  showPlace();
  followLink();
}
