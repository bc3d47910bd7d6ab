// Prints, as JSON, the licence of everything that the page holds.
// usage: node notices.mjs LIBRARIES EMSCRIPTEN
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [libraries, emscripten] = process.argv.slice(2);
const page = fileURLToPath(new URL("..", import.meta.url));

const compiled = [
  ["whowins", "MIT", page, "../../LICENSE"],
  ["GMP", "LGPL 3", libraries, "gmp/README", "gmp/COPYING.LESSERv3", "gmp/COPYINGv3"],
  ["Clp", "EPL 1.0", libraries, "clp/Clp/AUTHORS", "clp/Clp/LICENSE"],
  ["CoinUtils", "EPL 1.0", libraries, "coinutils/CoinUtils/AUTHORS", "coinutils/CoinUtils/LICENSE"],
  ["utf8proc", "MIT and Unicode", libraries, "utf8proc/LICENSE.md"],
  ["libzip", "BSD", libraries, "libzip/LICENSE"],
  ["zlib", "zlib", libraries, "zlib/LICENSE"],
  ["pugixml", "MIT", libraries, "pugixml/LICENSE.md"],
  ["Zstandard", "BSD", libraries, "libzstd/LICENSE"],
  ["fmt", "MIT", "/usr/share/doc", "libfmt-dev/copyright"],
  ["JSON for Modern C++", "MIT", "/usr/share/doc", "nlohmann-json3-dev/copyright"],
  ["Highway", "Apache 2.0", "/usr/share", "doc/libhwy-dev/copyright", "common-licenses/Apache-2.0"],
  ["Emscripten", "MIT", emscripten, "LICENSE"],
  ["musl", "MIT", emscripten, "system/lib/libc/musl/COPYRIGHT"],
  ["LLVM's C++ library", "Apache 2.0 with LLVM exceptions", emscripten, "system/lib/libcxx/LICENSE.TXT"],
];

const { packages } = JSON.parse(readFileSync(join(page, "package-lock.json"), "utf8"));
const bundled = Object.entries(packages)
  .filter(([path, about]) => path !== "" && !about.dev && !about.devOptional)
  .map(([path, about]) => {
    const folder = join(page, path);
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [path.split("node_modules/").pop(), about.license, folder, ...files];
  });

const notices = [...compiled, ...bundled].map(([name, licence, folder, ...files]) => ({
  name,
  licence,
  text: files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n\n"),
}));
console.log(JSON.stringify(notices));
