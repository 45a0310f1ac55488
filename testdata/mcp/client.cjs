// Tries `planoracle mcp` with the official client, and prints the grade of its episode.
// usage: node client.cjs BINARY TASK CALLS LOG
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const {Client} = require("@modelcontextprotocol/sdk/client/index.js");
const {StdioClientTransport} = require("@modelcontextprotocol/sdk/client/stdio.js");

const [command, taskFile, callsFile, logFile] = process.argv.slice(2);

async function connect(...args) {
  const client = new Client({name: "test", version: "1"});
  await client.connect(new StdioClientTransport({command, args: ["mcp", ...args]}));
  return client;
}

const toolsOf = async client => (await client.listTools()).tools;
const namesOf = async client => (await toolsOf(client)).map(tool => tool.name).sort();

async function plan() {
  const client = await connect();
  const call = (name, args) => client.callTool({name, arguments: args});
  const task = fs.readFileSync(taskFile, "utf8");
  assert.deepEqual(await namesOf(client), ["check", "grade", "solve"]);
  assert.deepEqual((await call("check", {task})).structuredContent, {task: "study", warnings: []});

  const bad = await call("check", {task: {version: 1, budgt: {}}});
  assert.ok(bad.isError);
  assert.match(bad.content[0].text, /did you mean "budget"/);
  assert.ok((await call("solve", {})).isError);

  const {repairs} = (await call("solve", {task})).structuredContent;
  const relaxed = (await call("solve", {task, relax: repairs[0].changes})).structuredContent;
  assert.equal(relaxed.plan.total, 108);
  assert.equal((await call("grade", {task, answer: {plan: relaxed.plan}})).structuredContent.failure, "global");

  const examples = (await toolsOf(client)).find(tool => tool.name === "solve").description.match(/\{"version.*/g);
  assert.equal(examples.length, 2);
  for (const example of examples) {
    assert.equal((await call("solve", {task: JSON.parse(example)})).structuredContent.status, "optimal");
  }
  const [{uri}] = (await client.listResources()).resources;
  assert.ok(JSON.parse((await client.readResource({uri})).contents[0].text).properties.needs);
  await client.close();
}

async function play() {
  const client = await connect("--task", taskFile, "--log", logFile);
  assert.deepEqual(await namesOf(client), ["ask_user", "list_offers", "search_products", "submit"]);
  assert.match(client.getInstructions(), /"budget.max"/);
  assert.equal((await client.getPrompt({name: "request"})).messages[0].content.text, client.getInstructions());
  assert.match((await client.callTool({name: "teleport"})).content[0].text, /use one of search_products/);

  const replies = [];
  for (const call of fs.readFileSync(callsFile, "utf8").trim().split("\n").flatMap(line => JSON.parse(line))) {
    replies.push(await client.callTool({name: call.tool, arguments: call.arguments}));
  }
  assert.deepEqual(replies.map(reply => Boolean(reply.isError)), [false, false, true, false, false]);
  assert.ok((await client.callTool({name: "list_offers"})).isError);
  await client.close();
  const {grade} = replies.at(-1).structuredContent;
  assert.deepEqual([grade.episode.bad_calls, grade.episode.information_gap, grade.episode.planning_gap], [2, 7, 30]);
  console.log(JSON.stringify(grade));
}

plan().then(play).catch(error => {
  console.error(error);
  process.exit(1);
});
