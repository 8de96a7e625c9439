/**
 * The playground. Imports point down this list only.
 *
 * - `page/` lays out the page, and keeps the problem in the address.
 * - `controls/` change the problem.
 * - `picture/` draws boards and answers as SVG, and takes strokes.
 * - `engine/` asks the library, which runs in workers.
 * - `problem/` says what a problem is, and writes it as a link, a command and a Python call.
 * - `grid/` knows where cells lie.
 */

import { render } from "preact";
import { App } from "./page/App";
import "./styles/theme.css";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/picture.css";

render(<App />, document.getElementById("page") ?? document.body);
