import js from "@eslint/js";
import globals from "globals";

// These were written before the project had this linter, and are not held to it. Add no file here.
const UNLINTED = [
  "capture_tutorial/jupyter/labextension/{dom,index,kernel,lesson,map,notice,outputs,plugin,runner}.js",
  "capture_tutorial/browser_python/compile.mjs",
  "capture_tutorial/teacher/site/web/{bar,drive,early,front,lab,loading,messages,newer,start,store,work}.js",
  "capture_tutorial/widgets/{connection,controls,motion,page,player,workarounds}.js",
];

export default [
  { ignores: [".venv/", "build/", "my-lessons/", ...UNLINTED] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  // These are joined into one script, and each says which names it takes from the others.
  { files: ["capture_tutorial/sharing/web/*.js", "capture_tutorial/widgets/reveal.js"], languageOptions: { sourceType: "script" } },
];
