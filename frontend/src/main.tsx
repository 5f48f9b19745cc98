import "@fontsource-variable/inter";
import "@fontsource/carlito/400.css";
import "@fontsource/carlito/400-italic.css";
import "@fontsource/carlito/700.css";
import "@fontsource/carlito/700-italic.css";
import "./ui/theme.css";
import "./ui/controls.css";
import { createRoot } from "react-dom/client";
import { followServer } from "./api/server";
import { App } from "./shell/App";

void followServer();

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
