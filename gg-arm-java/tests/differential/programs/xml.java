import java.io.*;
import javax.xml.parsers.*;
import javax.xml.stream.*;
import javax.xml.transform.*;
import javax.xml.transform.dom.*;
import javax.xml.transform.stream.*;
import javax.xml.xpath.*;
import org.w3c.dom.*;
import org.xml.sax.*;
import org.xml.sax.helpers.*;

void main() throws Exception {
    String text = """
        <?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE suite [<!ENTITY who "café">]>
        <suite xmlns:x="urn:x"><case name="a" time="1.5"/><case name="&who;" time="2"><x:failure><![CDATA[1 < 2]]></x:failure></case></suite>""";
    File file = File.createTempFile("report", ".xml");
    file.deleteOnExit();
    java.nio.file.Files.writeString(file.toPath(), text);

    var builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    Document document = builder.parse(file);
    Element last = (Element) document.getElementsByTagName("case").item(1);
    IO.println(last.getAttribute("name") + last.getTextContent());
    var xpath = XPathFactory.newInstance().newXPath();
    IO.println(xpath.evaluate("sum(//case/@time)", document) + ((NodeList) xpath.evaluate("//case[*]", document, XPathConstants.NODESET)).getLength());

    last.appendChild(document.createElement("note")).setTextContent("a & b");
    var transformer = TransformerFactory.newInstance().newTransformer();
    transformer.setOutputProperty(OutputKeys.INDENT, "yes");
    var written = new StringWriter();
    transformer.transform(new DOMSource(document), new StreamResult(written));
    IO.println(written);

    SAXParserFactory.newInstance().newSAXParser().parse(file, new DefaultHandler() {
        @Override
        public void startElement(String uri, String local, String name, Attributes attributes) {
            IO.println(name + attributes.getLength());
        }
    });
    for (var reader = XMLInputFactory.newInstance().createXMLStreamReader(new StringReader(text)); reader.hasNext(); ) {
        IO.print(reader.next() == XMLStreamConstants.START_ELEMENT ? reader.getName() : ".");
    }

    java.nio.file.Files.writeString(file.toPath(), "<!ENTITY who 'tea'>");
    IO.println(builder.parse(new InputSource(new StringReader("<!DOCTYPE a SYSTEM '" + file.toURI() + "'><a>&who;</a>"))).getDocumentElement().getTextContent());
    try {
        builder.setErrorHandler(new DefaultHandler());
        builder.parse(new InputSource(new StringReader("<a>\n<b></a>")));
    } catch (SAXParseException e) {
        IO.println(e);
    }
}
