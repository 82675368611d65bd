package dev.flipbook.targets.hls;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** An element that knows its place in the file, so that an error can point at it. */
record XmlElement(
    String name, int line, int column, StringBuilder text, List<XmlElement> children) {
  private static final int DEEPEST = 200;
  private static final int MOST_ELEMENTS = 500_000;

  // From JDK 24 on these are low enough to refuse a report. With no DTD, no entity can grow.
  private static final List<String> PARSER_LIMITS =
      List.of("maxElementDepth", "maxGeneralEntitySizeLimit", "totalEntitySizeLimit");

  /** Returns the root. A DTD is refused as soon as it starts, so no entity is ever resolved. */
  static XmlElement parse(String xml, String origin) {
    Tree tree = new Tree();
    try {
      XMLReader reader = SAXParserFactory.newDefaultInstance().newSAXParser().getXMLReader();
      reader.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      reader.setFeature("http://xml.org/sax/features/external-general-entities", false);
      reader.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      reader.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
      reader.setProperty("http://xml.org/sax/properties/lexical-handler", tree);
      for (String limit : PARSER_LIMITS) {
        reader.setProperty("http://www.oracle.com/xml/jaxp/properties/" + limit, "0");
      }
      reader.setContentHandler(tree);
      reader.setErrorHandler(tree);
      reader.parse(new InputSource(new StringReader(xml)));
      return tree.open.getLast().children.get(0);
    } catch (SAXParseException e) {
      throw InputException.at(
          origin,
          xml,
          Math.max(1, e.getLineNumber()),
          Math.max(1, e.getColumnNumber()),
          tree.explain(xml, String.valueOf(e.getMessage())));
    } catch (SAXException | ParserConfigurationException | IOException e) {
      throw new InputException(origin + ": not XML that can be read: " + e.getMessage(), e);
    }
  }

  /** Returns the first element at the end of a path of names. */
  Optional<XmlElement> find(String... path) {
    Optional<XmlElement> found = Optional.of(this);
    for (String step : path) {
      found = found.flatMap(element -> element.all(step).stream().findFirst());
    }
    return found;
  }

  List<XmlElement> all(String childName) {
    return children.stream().filter(child -> child.name.equals(childName)).toList();
  }

  String value() {
    return text.toString().strip();
  }

  private static final class Tree extends DefaultHandler2 {
    final Deque<XmlElement> open = new ArrayDeque<>();
    private @Nullable Locator locator;
    private int elements;

    Tree() {
      open.push(new XmlElement("", 1, 1, new StringBuilder(), new ArrayList<>()));
    }

    String explain(String xml, String complaint) {
      if (xml.isBlank()) {
        return "not an HLS report: the file is empty";
      } else if (!xml.stripLeading().startsWith("<")) {
        return "not an HLS report: expected XML, such as csynth.xml";
      } else if (complaint.contains("within the same entity")) {
        return "the file is cut off"
            + (open.size() > 1 ? " inside <" + open.getFirst().name + ">" : "");
      }
      return complaint;
    }

    @Override
    public void setDocumentLocator(Locator locator) {
      this.locator = locator;
    }

    @Override
    public void startDTD(String name, String publicId, String systemId) throws SAXException {
      throw new SAXParseException("an HLS report has no DOCTYPE, and none is read", locator);
    }

    @Override
    public void startElement(String uri, String local, String name, Attributes attributes)
        throws SAXException {
      if (open.size() > DEEPEST) {
        throw new SAXParseException("elements nest deeper than the limit of " + DEEPEST, locator);
      } else if (++elements > MOST_ELEMENTS) {
        throw new SAXParseException(
            "the report is over the limit of " + MOST_ELEMENTS + " elements", locator);
      }
      Locator place = requireNonNull(locator);
      XmlElement element =
          new XmlElement(
              name,
              place.getLineNumber(),
              place.getColumnNumber(),
              new StringBuilder(),
              new ArrayList<>());
      open.getFirst().children.add(element);
      open.push(element);
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      open.getFirst().text.append(characters, start, length);
    }

    @Override
    public void endElement(String uri, String local, String name) {
      open.pop();
    }
  }
}
