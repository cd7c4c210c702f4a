package dev.shardbench.datasets;

/** Bad data or a bad data entry. The message names the place and the cause, and is for the user. */
public final class DataException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DataException(String message) {
    super(message);
  }

  DataException(String message, Throwable cause) {
    super(message, cause);
  }

  static DataException noValue(String origin, String field) {
    return new DataException(origin + ": no document has a value for the field '" + field + "'");
  }
}
