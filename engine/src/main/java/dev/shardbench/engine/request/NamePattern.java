package dev.shardbench.engine.request;

/** A dotted name in which {@code *} stands for any characters, dots included. */
public record NamePattern(String text) {
  public boolean matches(String name) {
    int star = text.indexOf('*');
    if (star < 0) {
      return text.equals(name);
    }
    if (!name.regionMatches(0, text, 0, star)) {
      return false;
    }
    int position = star;
    for (int next = text.indexOf('*', star + 1); next >= 0; next = text.indexOf('*', star + 1)) {
      int found = name.indexOf(text.substring(star + 1, next), position);
      if (found < 0) {
        return false;
      }
      position = found + next - star - 1;
      star = next;
    }
    String end = text.substring(star + 1);
    return name.length() - end.length() >= position && name.endsWith(end);
  }
}
