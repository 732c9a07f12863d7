for (const button of document.querySelectorAll("th button")) {
  button.parentNode.onclick = ({ currentTarget: heading }) => {
    const sign = heading.ariaSort === "descending" ? 1 : -1;
    const [top, ...rows] = heading.closest("table").rows;
    const text = (row) => row.cells[heading.cellIndex].textContent;
    const number = (row) => Number(text(row).replaceAll(",", "")) || 0;
    rows.sort((a, b) => sign * (heading.matches(".number") ? number(a) - number(b) : text(a).localeCompare(text(b))));
    top.after(...rows);
    for (const other of top.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
  };
}
