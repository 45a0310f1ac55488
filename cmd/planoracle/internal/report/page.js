"use strict";
const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const pageSize = 50;

// make is the only maker of elements, and append takes a string as text, so no name can become markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

// piece covers a track between two shares of its width.
function piece(className, from, to) {
  const element = make("i", className);
  const [left, right] = [Math.min(from, to), Math.max(from, to)].map(x => Math.min(Math.max(x, -0.1), 1.1));
  element.style.left = `${100 * left}%`;
  element.style.width = `${100 * (right - left)}%`;
  return element;
}

const definitions = entries =>
  make("dl", "", entries.flatMap(([name, words, tone = ""]) => [make("dt", tone, name), make("dd", "", words)]));

// deviationClasses are tones too, the worst first.
const deviationClasses = ["unauthorised", "tolerated", "authorised"];

function drawPlot({title, bars}) {
  return make("div", "plot", make("h3", "", title), bars.flatMap(bar => [
    make("span", "", bar.label),
    make("div", `track ${bar.tone}`, piece("share", 0, bar.share), bar.range && piece("range", ...bar.range)),
    make("span", "value", bar.value),
  ]));
}

// drawTable draws each difference beside its numbers, on one scale that has 0 in the middle.
function drawTable({head, rows}) {
  const reach = rows.reduce((most, {difference}) => Math.max(most, -difference.low, difference.high), 0);
  const at = difference => 0.5 + 0.48 * difference / reach;
  const drawDifference = ({value, low, high}) =>
    make("div", "track", piece("zero", 0.5, 0.5), piece("range", at(low), at(high)), piece("point", at(value), at(value)));
  return make("table", "",
    make("tr", "", head.map(name => make("th", "", name)), make("th", "")),
    rows.map(({cells, difference, tone}) => make("tr", tone, cells.map(cell => make("td", "", cell)), make("td", "", drawDifference(difference)))));
}

// drawSection makes no card for a title alone.
function drawSection({title, figures, plots, table}) {
  if (table) return make("section", "differences", make("h2", "", title), drawTable(table));
  if (!figures.length && !plots.length) return make("h2", "", title);
  return make("section", "", make("h2", "", title), definitions(figures), make("div", "plots", plots.map(drawPlot)));
}

const earliest = times => times.reduce((a, b) => Math.min(a, b));
const latest = times => times.reduce((a, b) => Math.max(a, b));

// timesOf lists what the clock must show. A night does not stretch it, nor does a start or an end that is far off.
function timesOf(sheets) {
  const farOff = 12 * 60;
  const days = sheets.flatMap(sheet => sheet.days ?? []);
  const tracks = days.flatMap(day => day.lines).map(line => line.track).filter(track => track?.span);
  const steps = tracks.flatMap(({kind, span, arrival = []}) => kind === "stay" ? [span[0]] : [...span, ...arrival]);
  const bounds = days.flatMap(day => [day.from, day.by]).filter(time => time !== undefined);
  if (!steps.length) return bounds;
  const first = earliest(steps), last = latest(steps);
  return steps.concat(bounds.filter(time => first - farOff <= time && time <= last + farOff));
}

// scaleOf is one clock for all the sheets of a row, in round ticks.
function scaleOf(sheets) {
  const mostTicks = 6;
  const times = timesOf(sheets);
  if (!times.length) return null;
  const first = earliest(times), last = latest(times);
  const ticksOf = tick => Math.floor(last / tick) + 1 - Math.floor(first / tick);
  let tick = [5, 15, 30, 60, 120, 180, 240].find(tick => ticksOf(tick) <= mostTicks) ?? 360;
  while (ticksOf(tick) > mostTicks) tick *= 2;
  const ticks = ticksOf(tick), origin = Math.floor(first / tick) * tick;
  return {tick, ticks, origin, at: time => (time - origin) / (ticks * tick)};
}

function drawAxis({tick, ticks, origin}) {
  const two = n => String(n).padStart(2, "0");
  const clock = time => `${two(Math.floor(time / 60))}:${two(time % 60)}`;
  return make("div", "axis", Array.from({length: ticks}, (_, i) => make("span", "", clock(origin + i * tick))));
}

function drawTrack({kind, span, windows = [], arrival, due = []}, day, scale) {
  const over = (className, times) => piece(className, ...times.map(scale.at));
  const track = make("div", "track",
    windows.map(times => over("window", times)),
    day.from !== undefined && over("outside", [-Infinity, day.from]),
    day.by !== undefined && over("outside", [day.by, Infinity]),
    span && over(kind, span),
    arrival && over("arrival", arrival),
    due.map(time => over("due", [time, time])));
  track.style.setProperty("--tick", `${100 / scale.ticks}%`);
  return track;
}

const drawMarks = (marks = []) => marks.map(({tone, label, words}) =>
  make("div", `mark ${tone}`, make("bdi", "label", label), words && make("bdi", "words", words)));

// markedClass colours a line or a day by the worst of its marks.
function markedClass(marks = []) {
  const tone = ["bad", ...deviationClasses].find(tone => marks.some(mark => mark.tone === tone));
  return tone ? `marked ${tone}` : "";
}

function drawLine(line, track) {
  const words = make("span", "", line.times && make("span", "times", line.times), make("bdi", "what", line.what),
    line.note && make("bdi", "note", line.note));
  const classes = ["line", line.role, line.differs && "differs", markedClass(line.marks)].filter(Boolean).join(" ");
  return make("div", classes, words, make("span", "amount", line.amount), track, drawMarks(line.marks));
}

// drawDay leaves an empty cell where only another sheet has the day.
function drawDay(day, scale) {
  if (!day) return make("div", "day");
  const labels = [...new Set(day.marks?.map(mark => mark.label))];
  const element = make("div", "day",
    day.title && make("h4", markedClass(day.marks), make("span", "what", day.title), labels.map(label => make("bdi", "label", label))),
    day.lines.some(line => line.track) && drawAxis(scale),
    day.lines.map(line => drawLine(line, line.track && drawTrack(line.track, day, scale))),
    day.title && !day.lines.length && make("div", "line note", "no steps"));
  element.dataset.number = day.number;
  return element;
}

// drawSheet gives its title, each day, the rest and the total a row of the grid, so that they line up across sheets.
function drawSheet({title, marks, days = [], rest = [], total, questions = [], notes = []}, dayNumbers, scale) {
  const byNumber = new Map(days.map(day => [day.number, day]));
  const remarks = [...questions, ...notes];
  const rowsBesideDays = 3;
  const element = make("div", "sheet",
    make("div", "head", make("h3", "", title), drawMarks(marks)),
    dayNumbers.map(number => drawDay(byNumber.get(number), scale)),
    make("div", "rest", rest.map(line => drawLine(line))),
    make("div", "foot", total && drawLine({...total, role: "total"}),
      remarks.length && make("ul", "", remarks.map(words => make("li", "", words)))));
  element.style.gridRow = `span ${dayNumbers.length + rowsBesideDays}`;
  // A sheet of questions has no days to wait for.
  if (!days.length) element.classList.add("dayless");
  return element;
}

// resultOf is a row's result, with the lines marked that its answer lacks. The page holds each result once.
function resultOf(row) {
  const result = data.results[row.result];
  if (!row.differing) return result;
  const copy = structuredClone(result), lines = copy.days.flatMap(day => day.lines);
  for (const place of row.differing) lines[place].differs = true;
  return copy;
}

const warningsOf = row => data.results[row.result]?.warnings ?? [];

// drawLegend explains only what the sheets show.
function drawLegend(sheets) {
  const legend = byId("legend").content.cloneNode(true);
  for (const entry of legend.querySelectorAll("[data-for]")) {
    if (!sheets.querySelector(entry.dataset.for)) entry.remove();
  }
  return legend;
}

function drawDetail(row) {
  const sheets = [...row.sheets ?? [], resultOf(row)].filter(Boolean);
  const scale = scaleOf(sheets);
  const dayNumbers = [...new Set(sheets.flatMap(sheet => sheet.days ?? []).map(day => day.number))].sort((a, b) => a - b);
  const findings = row.findings?.map(([layer, name, words]) =>
    [`${layer}: ${name}`, words, deviationClasses.find(tone => tone === layer)]);
  const drawn = make("div", "sheets", sheets.map(sheet => drawSheet(sheet, dayNumbers, scale)));
  const cell = make("td", row.tone,
    findings ? definitions(findings) : !sheets.length && (row.why ?? "No answer names this task."),
    drawMarks(warningsOf(row).map(words => ({tone: "open warning", label: "warning on the task", words}))),
    drawn, drawLegend(drawn),
    row.calls && make("div", "calls", make("h3", "", "Calls"), definitions(row.calls)));
  cell.colSpan = columns();
  return make("tr", "detail", cell);
}

// columns counts those that show: a cell that spanned more would bring the others back, empty.
const columns = () => [...document.querySelectorAll("#list th")].filter(th => getComputedStyle(th).display !== "none").length;

function drawRow(row) {
  const button = make("button", "", row.task || "-");
  const why = row.why ?? row.findings?.map(([, name, words]) => `${name}: ${words}`).join(" · ");
  const warned = warningsOf(row).length > 0 && make("span", "label open", "warning");
  const element = make("tr", "row", make("td", "", button, warned), make("td", "graded", row.answer), make("td", "wide", row.kind),
    make("td", `outcome ${row.tone}`, row.outcome), make("td", "graded wide", row.gap), make("td", "wide why", why));
  button.ariaExpanded = false;
  element.addEventListener("click", () => {
    const open = button.ariaExpanded === "true";
    button.ariaExpanded = !open;
    if (open) element.nextSibling.remove();
    else element.after(drawDetail(row));
  });
  return element;
}

let matching = [], firstShown = 0;

function showFrom(first) {
  firstShown = first;
  const shown = matching.slice(first, first + pageSize);
  byId("rows").replaceChildren(...shown.map(drawRow));
  byId("count").textContent = shown.length ? `${first + 1}–${first + shown.length} of ${matching.length}` : "nothing matches";
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + pageSize >= matching.length;
  if (matching.length === 1) byId("rows").firstChild.click();
}

// The outcome "all failed" is no row's own, and stands for all that count as a failure.
const allFailed = "all failed";
const hasOutcome = (row, outcome) => outcome === allFailed ? row.tone === "bad" : row.outcome === outcome;

function textOf(row) {
  const warnings = warningsOf(row).map(words => `warning ${words}`);
  row.text ??= [row.task, row.answer, row.outcome, row.why, row.findings, warnings].flat(2).join(" ").toLowerCase();
  return row.text;
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const kind = byId("kind").value, outcome = byId("outcome").value;
  matching = data.rows.filter(row => (!kind || row.kind === kind) && (!outcome || hasOutcome(row, outcome)) &&
    words.every(word => textOf(row).includes(word)));
  showFrom(0);
}

document.title += `: ${data.title}`;
byId("title").textContent = data.title;
byId("warning").textContent = data.warning ?? "";
byId("warning").hidden = !data.warning;
byId("summary").append(...data.sections.map(drawSection));
byId("list").hidden = !data.rows.length;
byId("list").classList.toggle("results", !data.rows.some(row => row.answer));
if (data.rows.some(row => hasOutcome(row, allFailed))) byId("outcome").append(make("option", "", allFailed));
for (const field of ["kind", "outcome"]) {
  const values = [...new Set(data.rows.map(row => row[field]))].filter(Boolean).sort();
  byId(field).append(...values.map(value => make("option", "", value)));
}
byId("filters").addEventListener("input", filter);
byId("previous").addEventListener("click", () => showFrom(firstShown - pageSize));
byId("next").addEventListener("click", () => showFrom(firstShown + pageSize));
addEventListener("resize", () => document.querySelectorAll(".detail > td").forEach(cell => cell.colSpan = columns()));
filter();
