// Fills the report from the data that contents.py wrote.

import { byId, html } from "./elements.js";
import { factTable, foundFirst, noteLimits, patternTable, plotCard, rowsOf, spreadCard, unpackFacts, unpackPatterns } from "./ranking.js";

const data = JSON.parse(byId("data").textContent);
const allFacts = foundFirst(unpackFacts(data));
const allPatterns = unpackPatterns(data);

const factList = factTable(data.slots);
const patternList = patternTable((pattern) => {
  factList.narrow(rowsOf(pattern));
  factList.element.scrollIntoView();
});
const [spread, plot] = [spreadCard(), plotCard(patternList)];
byId("ranking").append(html("div", { className: "charts" }, spread.element, plot.element), factList.element, patternList.element);

if (!allFacts.some((fact) => fact.accepted)) factList.state.view = "all";
factList.setItems(allFacts);
factList.printInFull();
patternList.setItems(allPatterns);
noteLimits(data, factList, patternList);
spread.show(data.spread, data.cut);
plot.show(allPatterns);
