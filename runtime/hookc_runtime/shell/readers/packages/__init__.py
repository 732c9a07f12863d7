"""The scripts of package.json, as npm, pnpm, Yarn and Bun run them."""
