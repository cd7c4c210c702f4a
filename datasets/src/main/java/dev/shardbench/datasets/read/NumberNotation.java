package dev.shardbench.datasets.read;

import java.util.regex.Pattern;

/** How a spreadsheet's locale writes numbers. */
enum NumberNotation {
  /** 1,234.5 */
  POINT('.', ','),
  /** 1.234,5 */
  COMMA(',', '.');

  private final char decimalMark;
  private final Pattern numeral;

  NumberNotation(char decimalMark, char groupMark) {
    this.decimalMark = decimalMark;
    String whole = "(0|[1-9]\\d{0,17}|[1-9]\\d{0,2}([" + groupMark + "'\u00A0\u202F]\\d{3}){1,5})";
    String fraction = "([" + decimalMark + "]\\d{1,40}([eE][+-]?\\d{1,2})?)?";
    numeral = Pattern.compile("[-\u2212]?" + whole + fraction);
  }

  boolean reads(String cell) {
    return numeral.matcher(cell).matches();
  }

  boolean hasFraction(String cell) {
    return cell.indexOf(decimalMark) >= 0;
  }

  /** A numeral of this notation written like -1234.5. Any other cell comes back as it is. */
  String plain(String cell) {
    if (!reads(cell)) {
      return cell;
    }
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < cell.length(); i++) {
      char character = cell.charAt(i);
      if (character == decimalMark) {
        plain.append('.');
      } else if (character == '\u2212') {
        plain.append('-');
      } else if (".,'\u00A0\u202F".indexOf(character) < 0) {
        plain.append(character);
      }
    }
    return plain.toString();
  }
}
