import java.io.InputStreamReader;
import java.io.PrintStream;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Prints each mapping that Lucene's own parser finds in the standard input. */
public class ReadSolr {
    public static void main(String[] arguments) throws Exception {
        PrintStream out = new PrintStream(System.out, true, "UTF-8");
        new SolrSynonymParser(true, true, new KeywordAnalyzer()) {
            @Override
            public void add(CharsRef from, CharsRef to, boolean keepOriginal) {
                out.println(from + "\t" + to);
            }
        }.parse(new InputStreamReader(System.in, "UTF-8"));
    }
}
